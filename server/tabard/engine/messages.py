"""Messages are append-only, and their readers are fixed when they are sent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tabard.engine.seats import Audience
from tabard_protocol.model import Model
from tabard_protocol.records import WINDOW, MessageView


class Message(Model):
    readers: tuple[str, ...]
    body: MessageView


def readable(messages: Iterable[Message], audience: Audience) -> list[MessageView]:
    readers = set(audience.readers)
    return [message.body for message in messages if not readers.isdisjoint(message.readers)]


@dataclass(frozen=True, slots=True)
class Feed:
    """The latest messages of each reader: enough to know any audience's latest.

    Keeping them by reader means that a flood of secrets pushes nothing out of another's view.
    """

    latest: Mapping[str, tuple[Message, ...]] = field(default_factory=dict)

    def add(self, message: Message) -> "Feed":
        grown = {key: (*self.latest.get(key, ()), message)[-WINDOW:] for key in message.readers}
        return Feed({**self.latest, **grown})

    def window(self, audience: Audience) -> dict[str, MessageView]:
        """What `audience` holds, oldest first."""
        found = {
            message.body.id: message.body
            for reader in audience.readers
            for message in self.latest.get(reader, ())
        }
        ordered = sorted(found.values(), key=lambda body: (body.seq, body.id))
        return {body.id: body for body in ordered[-WINDOW:]}
