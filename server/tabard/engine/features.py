"""A feature declares records, who sees them, and commands. The engine does the rest."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, get_type_hints

from tabard.engine.commands import CommandContext, Outcome, ScheduledCommand
from tabard.engine.entries import TouchedKeys
from tabard.engine.seats import Audience
from tabard.engine.state import R, Record, Records, State
from tabard_protocol.model import Input, Model, Plain

if TYPE_CHECKING:
    from tabard.engine.drafts import Draft

L = TypeVar("L")
CommandFunction = Callable[["Draft", Any], Model | Plain | None]
QueryFunction = Callable[[Any, Any], Model | None]
C = TypeVar("C", bound=CommandFunction)
Q = TypeVar("Q", bound=QueryFunction)
Reaction = Callable[[CommandContext, Outcome, Callable[[], State]], Outcome]
"""Adds a command's consequences to its entry. The last argument gives the state that it leaves."""


@dataclass(frozen=True, slots=True)
class PatchShortcut(Generic[R, L]):
    """Tells a frequent change without showing its record twice to each audience."""

    patch: Callable[[R, R, State], Plain | None]
    """The fields that change for all who see the record. None unless the change leaves every
    outlook of every kind, and all else that is seen of the record, as they were."""
    is_visible: Callable[[L, R], bool]
    """Whether `show` would show it."""


@dataclass(frozen=True, slots=True)
class Collection(Generic[R, L]):
    """A collection of records and its visibility rule.

    `visibility_context` takes from the state all that the audience's sight of these records depends on, and
    `show` gets nothing else. So while the outlook stays equal, only changed records can look
    different: that is what makes a delta both cheap and right.
    """

    record_type: type[R]
    visibility_context: Callable[[State, Audience], L]
    show: Callable[[R, L], Model | None]
    looks_same: Callable[[R, L, L], bool] | None = None
    """A quick way to know that a record looks the same under two outlooks. A no is always safe."""
    candidates: Callable[[State, L], Iterable[R]] | None = None
    """The only records that an outlook could show."""
    shortcut: PatchShortcut[R, L] | None = None
    last_seen_versions: Callable[[State, Audience], Mapping[str, R | None]] | None = None
    """By id, the outdated versions that an audience is shown in place of the records themselves."""

    def records_known_to(self, state: State, audience: Audience) -> Records:
        """The collection as the audience believes it to be, before `show` is asked."""
        records = state.records(self.record_type.collection)
        for id, version in (
            self.last_seen_versions(state, audience).items() if self.last_seen_versions else ()
        ):
            records = records.discard(id) if version is None else records.insert(id, version)
        return records

    def get_visible(self, state: State, audience: Audience, id: str) -> R | None:
        """The record, unless it is absent or hidden: callers cannot tell which."""
        if not isinstance(
            record := self.records_known_to(state, audience).get(id), self.record_type
        ):
            return None
        outlook = self.visibility_context(state, audience)
        shown = (
            self.shortcut.is_visible(outlook, record)
            if self.shortcut
            else self.show(record, outlook)
        )
        return record if shown else None


@dataclass(frozen=True, slots=True)
class Projection:
    """Collections worked out whole, for a few records whose look depends on much of the state."""

    project: Callable[[State, Audience], Mapping[str, Mapping[str, Plain]]]
    may_differ: Callable[[State, State, TouchedKeys], bool]
    """Between two states, given what changed. A needless yes costs only time."""


@dataclass(frozen=True, slots=True)
class ApparentEvents:
    """How history words a change to a view's collection, for a reader who did not see its cause.

    `put`, `patch` and `drop` are the events that a record's coming, changing and going look like.
    """

    collection: str
    put: str
    patch: str
    drop: str
    rank: int = 50
    """Where several collections change, the lowest rank gives the entry its words."""
    put_prevails: bool = False
    """A new record changes or pushes out an old one, which does not count."""

    @classmethod
    def standard(cls, collection: str, noun: str, *, rank: int = rank) -> Self:
        """Use `noun.created`, `noun.updated` and `noun.deleted`."""
        return cls(collection, f"{noun}.created", f"{noun}.updated", f"{noun}.deleted", rank)

    @classmethod
    def single(cls, collection: str, event: str, *, rank: int = rank) -> Self:
        """Use one event for every change."""
        return cls(collection, event, event, event, rank)


@dataclass(frozen=True, slots=True)
class CommandHandler:
    """A registered command. `Feature.command` makes it, and says what its options mean."""

    decide: CommandFunction
    args: type[Input]
    result: Any
    """The annotation of what `decide` returns."""
    event: str | None
    for_players: bool
    reads_log: bool
    composite: bool


@dataclass(frozen=True, slots=True)
class QueryHandler:
    """A registered query. `Feature.query` makes it, and says what its options mean."""

    answer: QueryFunction
    args: type[Input]
    result: Any
    """The annotation of what `answer` returns."""
    for_spectators: bool
    reads_log: bool
    slow: bool


@dataclass(frozen=True, slots=True)
class Feature:
    """One part of the game: its records, who sees them, and its commands and queries."""

    collections: tuple[Collection[Any, Any], ...] = ()
    handlers: dict[str, CommandHandler] = field(default_factory=dict)
    projected_records: tuple[type[Record], ...] = ()
    """Stored, but shown only through a projection."""
    projections: tuple[Projection, ...] = ()
    queries: dict[str, QueryHandler] = field(default_factory=dict)
    apparent_events: tuple[ApparentEvents, ...] = ()
    """One for each collection that it puts in views."""
    reactions: tuple[Reaction, ...] = ()
    entry_reactions: tuple[Reaction, ...] = ()
    """Like `reactions`, but it runs last, and once however many commands the entry holds."""
    schedules: tuple[Callable[[State], Iterable[ScheduledCommand]], ...] = ()

    def command(
        self,
        name: str,
        event: str | None = None,
        *,
        players: bool = False,
        reads_log: bool = False,
        composite: bool = False,
        args: type[Input] | None = None,
    ) -> Callable[[C], C]:
        """Register `decide(draft, args)`, which changes the draft and returns the sender's result.

        Its annotations give the models of its arguments and result, unless `args` gives the first.
        Its changes belong to `event` until it begins another. It is for GMs alone without
        `players`. With `reads_log` it may use `CommandContext.log`, and a `composite` one runs
        other commands and their reactions: both are decided alone, away from the event loop.
        """

        def register(decide: C) -> C:
            hints = get_type_hints(decide)
            self.handlers[name] = CommandHandler(
                decide, args or hints["args"], hints["return"], event, players, reads_log, composite
            )
            return decide

        return register

    def query(
        self, name: str, *, spectators: bool = False, reads_log: bool = False, slow: bool = False
    ) -> Callable[[Q], Q]:
        """Register `answer(context, args)`, which returns only what the asker may see.

        Its annotations give the models of its arguments and result. It gets a `QueryContext`, or
        with `reads_log` a `HistoryQueryContext`, away from the event loop. Those that are `slow`
        wait in a queue of their own. Spectators may send it only if it says so, since a crowd must
        not keep the rules busy.
        """

        def register(answer: Q) -> Q:
            hints = get_type_hints(answer)
            self.queries[name] = QueryHandler(
                answer, hints["args"], hints["return"], spectators, reads_log, slow
            )
            return answer

        return register


@dataclass(frozen=True, eq=False)
class Rulebook:
    """All that one world plays by."""

    system: str
    version: int
    features: tuple[Feature, ...]
    """A later one's command replaces an earlier one's of the same name."""
    system_missing: bool = False
    """The system is not installed, so the world can be read but not played."""

    @cached_property
    def collections(self) -> Mapping[str, Collection[Any, Any]]:
        return {
            kind.record_type.collection: kind for one in self.features for kind in one.collections
        }

    @cached_property
    def record_types(self) -> Mapping[str, type[Record]]:
        unshown = {kind.collection: kind for one in self.features for kind in one.projected_records}
        return {name: kind.record_type for name, kind in self.collections.items()} | unshown

    @cached_property
    def handlers(self) -> Mapping[str, CommandHandler]:
        return {name: how for one in self.features for name, how in one.handlers.items()}

    @cached_property
    def queries(self) -> Mapping[str, QueryHandler]:
        return {name: how for one in self.features for name, how in one.queries.items()}

    @cached_property
    def apparent_events(self) -> tuple[ApparentEvents, ...]:
        declared = (events for feature in self.features for events in feature.apparent_events)
        return tuple(sorted(declared, key=lambda events: events.rank))

    @cached_property
    def projections(self) -> tuple[Projection, ...]:
        return tuple(project for one in self.features for project in one.projections)

    @cached_property
    def reactions(self) -> tuple[Reaction, ...]:
        return tuple(keep for one in self.features for keep in one.reactions)

    @cached_property
    def entry_reactions(self) -> tuple[Reaction, ...]:
        return tuple(finish for feature in self.features for finish in feature.entry_reactions)

    @cached_property
    def schedules(self) -> tuple[Callable[[State], Iterable[ScheduledCommand]], ...]:
        return tuple(find for one in self.features for find in one.schedules)

    def is_heavy(self, command: str) -> bool:
        """Whether it may take long, and so is decided alone and away from the event loop."""
        handler = self.handlers.get(command)
        return handler is not None and (handler.reads_log or handler.composite)

    def next_scheduled_command(
        self, state: State, but: Container[str | None] = ()
    ) -> ScheduledCommand | None:
        due = [alarm for find in self.schedules for alarm in find(state) if alarm.id not in but]
        return min(due, key=lambda alarm: alarm[:2]) if due and not self.system_missing else None
