"""What a command is given, and what it gives back."""

import hashlib
import json
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from tabard.dice import Dice
from tabard.engine.chat_messages import Message
from tabard.engine.entries import Event
from tabard.engine.log_reader import LogReader
from tabard.engine.seats import Seat
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import State
from tabard_protocol.model import Plain

if TYPE_CHECKING:
    from tabard.engine.features import Rulebook

_canonical_json = json.JSONEncoder(sort_keys=True).encode


@dataclass(frozen=True)
class CommandRequest:
    """A command as it was sent, before anything has been checked."""

    seat: Seat
    id: str
    name: str
    args: Plain
    unwatched: bool = False
    """No player or spectator was known to be connected when it came."""

    @property
    def key(self) -> tuple[str, str]:
        return self.seat.id, self.id

    @cached_property
    def args_hash(self) -> str:
        canonical = _canonical_json([self.name, self.args])
        return hashlib.blake2b(canonical.encode(), digest_size=12).hexdigest()


class ScheduledCommand(NamedTuple):
    """A command that the host sends once its time has come. Its id makes it count only once."""

    time: int
    id: str
    name: str
    args: Plain


@dataclass(frozen=True, slots=True)
class Environment:
    """Everything impure that deciding may draw on. Tests hand in scripted ones."""

    dice: Dice
    new_id: Callable[[], str]
    now: Callable[[], int]
    pictures: Container[str]
    log: LogReader | None = None
    """Needed by the commands that read it, and by no other."""
    sounds: Container[str] = ()


@dataclass(frozen=True, slots=True)
class CommandContext:
    """All that a command may read: the world before it, its sender, the time and the dice."""

    rules: "Rulebook"
    state: State
    actor: Seat
    seats: Mapping[str, Seat]
    time: int
    dice: Dice
    new_id: Callable[[], str]
    pictures: Container[str]
    log: LogReader | None = None
    sounds: Container[str] = ()
    unwatched: bool = False

    @property
    def seq(self) -> int:
        """The number that the entry will have."""
        return self.state.seq + 1

    def require_log(self) -> LogReader:
        """Give the log, which only a command registered with `reads_log` is sure to have."""
        if self.log is None:
            raise RuntimeError("This command was decided without the log")
        return self.log


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a finished draft holds, to which reactions add before it becomes an entry."""

    events: Sequence[Event]
    result: Any = None
    """Goes to the sender as it is, so it holds nothing that the sender may not see."""
    messages: Sequence[Message] = ()
    flips: SeqRanges = ()
