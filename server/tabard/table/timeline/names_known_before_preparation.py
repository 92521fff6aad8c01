"""The names that players knew as a preparation began. Its cards and rolls give them no other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tabard.engine.chat_messages import Message
from tabard.engine.commands import CommandContext
from tabard.engine.seats import (
    COMMON_AUDIENCE,
    READER_COMMON,
    READER_SPECTATORS,
    SPECTATOR_AUDIENCE,
    Audience,
    Seat,
)
from tabard.engine.state import State
from tabard.table.actors import Actor
from tabard.table.teams import Permissions
from tabard.table.tokens import Token
from tabard.table.vision.sight import sight
from tabard_protocol.model import Model
from tabard_protocol.stored_text import Key, Prose


class KnownName(Model):
    """The name of a token or a sheet, and the readers who knew it as a preparation began."""

    id: Key
    """The id of the token or the sheet."""
    name: Prose
    readers: tuple[Key, ...]


@dataclass(frozen=True)
class KnownNames:
    """An index of the names that each reader knew as a preparation began."""

    names: Sequence[KnownName]

    def has(self, reader: str, id: str | None, name: str) -> bool:
        return reader in self._readers.get((id or "", name), ())

    def has_token(self, reader: str, token: Token, permissions: Permissions) -> bool:
        """Tell whether a reader knew a token's name, from the token or from its sheet.

        A new token of a known sheet, such as a player's on a new scene, tells nothing new.
        """
        name = token.name_for(permissions)
        return self.has(reader, token.id, name) or self.has(reader, token.actor, name)

    @cached_property
    def _readers(self) -> dict[tuple[str, str], tuple[str, ...]]:
        return {(known.id, known.name): known.readers for known in self.names}


class _ProvisionalMessage(Message):
    """A message that changes if its entry proves to be preparation. It is never stored."""

    rewrite: Callable[[KnownNames], Message | None]


def public_readers(seats: Mapping[str, Seat]) -> dict[str, Audience]:
    """Return every audience but the GMs, by the name under which a message is addressed to it."""
    players = {id: seat.audience for id, seat in seats.items() if seat.role == "player"}
    return {READER_COMMON: COMMON_AUDIENCE, READER_SPECTATORS: SPECTATOR_AUDIENCE} | players


def known_names(state: State, seats: Mapping[str, Seat]) -> tuple[KnownName, ...]:
    """Return the names of the tokens in each reader's sight, and of players' and shared sheets."""
    found: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    sheets = [actor for actor in state.all(Actor) if actor.token is None]
    for reader, audience in sorted(public_readers(seats).items()):
        seen = sight(state, audience)
        for token in filter(seen.shows, seen.scope.records(state, Token)):
            found[token.id, token.name_for(seen.permissions)].append(reader)
        for actor in sheets:
            if actor.owner or seen.permissions.can_read_sheet(actor):
                found[actor.id, actor.name].append(reader)
    return tuple(
        KnownName(id=id, name=name, readers=tuple(readers))
        for (id, name), readers in sorted(found.items())
    )


def make_provisional(
    context: CommandContext, message: Message, rewrite: Callable[[KnownNames], Message | None]
) -> Message:
    """Attach to a message the form that it takes if its entry proves to be preparation.

    That can be judged only once the entry is whole.
    """
    if not context.unwatched:
        return message
    return _ProvisionalMessage(
        readers=message.readers, body=message.body, versions=message.versions, rewrite=rewrite
    )


def finalise_messages(messages: Iterable[Message], known: KnownNames | None) -> list[Message]:
    """Return the messages as they will be stored. `known` is None unless it is preparation."""
    stored = []
    for message in messages:
        if not isinstance(message, _ProvisionalMessage):
            stored.append(message)
        elif known is None:
            body, versions = message.body, message.versions
            stored.append(Message(readers=message.readers, body=body, versions=versions))
        elif rewritten := message.rewrite(known):
            stored.append(rewritten.with_id(message.body.id))
    return stored
