"""A feature declares records, who sees them, and commands. The engine does the rest."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_type_hints

from tabard.engine.commands import Context, Outcome
from tabard.engine.seats import Audience
from tabard.engine.state import R, State
from tabard_protocol.model import Input, Model

A = TypeVar("A", bound=Input)
L = TypeVar("L")
Decider = Callable[[Context, A], Outcome]


@dataclass(frozen=True, slots=True)
class Kind(Generic[R, L]):
    """A collection of records and its visibility rule.

    `outlook` takes from the state all that the audience's sight of these records depends on, and
    `show` gets nothing else. So while the outlook stays equal, only changed records can look
    different: that is what makes a delta both cheap and right.
    """

    record: type[R]
    outlook: Callable[[State, Audience], L]
    show: Callable[[R, L], Model | None]

    def seen(self, state: State, audience: Audience, id: str) -> R | None:
        """The record, unless it is absent or hidden: callers cannot tell which."""
        record = state.get(self.record, id)
        if record is None or self.show(record, self.outlook(state, audience)) is None:
            return None
        return record


@dataclass(frozen=True, slots=True)
class Handler(Generic[A]):
    args: type[A]
    decide: Decider[A]
    players: bool


@dataclass(frozen=True, slots=True)
class Feature:
    kinds: tuple[Kind[Any, Any], ...] = ()
    handlers: dict[str, Handler[Any]] = field(default_factory=dict)

    def command(self, name: str, *, players: bool = False) -> Callable[[Decider[A]], Decider[A]]:
        """Register `decide(context, args)`. It is for GMs only unless it says otherwise."""

        def register(decide: Decider[A]) -> Decider[A]:
            self.handlers[name] = Handler(get_type_hints(decide)["args"], decide, players)
            return decide

        return register


@dataclass(frozen=True, slots=True)
class Rulebook:
    """All that one world plays by."""

    version: int
    kinds: Mapping[str, Kind[Any, Any]]
    handlers: Mapping[str, Handler[Any]]

    @classmethod
    def of(cls, version: int, features: Iterable[Feature]) -> "Rulebook":
        kinds: dict[str, Kind[Any, Any]] = {}
        handlers: dict[str, Handler[Any]] = {}
        for feature in features:
            kinds |= {kind.record.collection: kind for kind in feature.kinds}
            handlers |= feature.handlers
        return cls(version, kinds, handlers)
