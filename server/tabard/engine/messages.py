"""Messages are append-only, and their readers are fixed when they are sent."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tabard.engine import stretches
from tabard.engine.seats import Audience
from tabard_protocol.cards import Card
from tabard_protocol.model import Model
from tabard_protocol.records import WINDOW, MessageView


class Version(Model):
    """A card as some of its readers see it, with numbers that the others may not know."""

    readers: tuple[str, ...]
    card: Card


class Message(Model):
    readers: tuple[str, ...]
    body: MessageView
    """With the card that tells the least."""
    versions: tuple[Version, ...] = ()

    def read_by(self, audience: Audience) -> MessageView:
        for version in self.versions:
            if not set(version.readers).isdisjoint(audience.readers):
                return self.body.model_copy(update={"card": version.card})
        return self.body

    def with_id(self, id: str) -> "Message":
        return self.model_copy(update={"body": self.body.model_copy(update={"id": id})})

    def flipped(self, flips: stretches.Stretches) -> "Message":
        """Retracted, or reinstated, if its entry is among these."""
        if not stretches.holds(flips, self.body.seq):
            return self
        body = self.body.model_copy(update={"retracted": not self.body.retracted})
        return self.model_copy(update={"body": body})


def readable(messages: Iterable[Message], audience: Audience) -> list[MessageView]:
    readers = set(audience.readers)
    return [one.read_by(audience) for one in messages if not readers.isdisjoint(one.readers)]


@dataclass(frozen=True, slots=True)
class Feed:
    """The latest messages of each reader: enough to know any audience's latest.

    Keeping them by reader means that a flood of secrets pushes nothing out of another's view.
    """

    latest: Mapping[str, tuple[Message, ...]] = field(default_factory=dict)

    def add(self, message: Message) -> "Feed":
        grown = {key: (*self.latest.get(key, ()), message)[-WINDOW:] for key in message.readers}
        return Feed({**self.latest, **grown})

    def flipped(self, flips: stretches.Stretches) -> "Feed":
        return Feed(
            {key: tuple(one.flipped(flips) for one in sent) for key, sent in self.latest.items()}
        )

    def only(self, keep: Callable[[Message], bool]) -> "Feed":
        return Feed({key: tuple(filter(keep, sent)) for key, sent in self.latest.items()})

    def window(self, audience: Audience) -> dict[str, Message]:
        """What `audience` holds, oldest first."""
        found = {
            message.body.id: message
            for reader in audience.readers
            for message in self.latest.get(reader, ())
        }
        ordered = sorted(found.values(), key=lambda one: (one.body.seq, one.body.id))
        return {one.body.id: one for one in ordered[-WINDOW:]}
