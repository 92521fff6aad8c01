"""Runs a world's commands and builds its views in memory, with no store and no socket."""

import itertools
import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from tabard.dice import Dice
from tabard.engine import views
from tabard.engine.commands import CommandRequest, Environment
from tabard.engine.decision import decide
from tabard.engine.entries import Entry
from tabard.engine.features import Rulebook
from tabard.engine.folding import fold
from tabard.engine.queries import QueryContext, run_query
from tabard.engine.seats import Seat
from tabard.engine.seq_ranges import SeqRanges, symmetric_difference
from tabard.engine.state import State
from tabard.history.reader import HistoryReader
from tabard.rules import System
from tabard.testing.seats import GM, SEATS
from tabard_protocol.delta_ops import View
from tabard_protocol.validation import validate

PICTURES = ("a" * 64 + ".png", "b" * 64 + ".webp")
"""The names of the pictures that count as uploaded."""


class SeededDice(random.Random):
    """Dice that give the same faces for the same seed."""

    def roll(self, sides: int) -> int:
        return self.randint(1, sides)


def seeded_environment(
    seed: int | str = 0, dice: Dice | None = None, sounds: Collection[str] = ()
) -> Environment:
    """Return repeatable dice and ids, and a clock that moves on a second at each reading."""
    ids, clock = random.Random(seed), itertools.count(1_800_000_000_000, 1000)
    return Environment(
        dice or SeededDice(seed),
        lambda: f"{ids.getrandbits(64):016x}",
        clock.__next__,
        PICTURES,
        sounds=sounds,
    )


class InMemoryLog:
    """A `LogReader` over a list of entries, which keeps the state after each."""

    def __init__(self, log: list[Entry]) -> None:
        self.log = log
        self.states = {0: State()}

    def state(self, seq: int) -> State:
        return self.states[seq]

    def entries(
        self,
        first: int,
        last: int,
        *,
        backwards: bool = False,
        seat: str | None = None,
        excluding: Collection[str] = (),
        mentioning: Collection[str] = (),
    ) -> Iterator[Entry]:
        for entry in self.log[max(first, 1) - 1 : last][:: -1 if backwards else 1]:
            mentions = not mentioning or any(id in repr(entry.events) for id in mentioning)
            if seat in (None, entry.seat) and entry.name not in excluding and mentions:
                yield entry

    def flips(self, after: int, last: int) -> SeqRanges:
        return symmetric_difference(entry.flips for entry in self.log[max(after, 0) : last])


class WorldHarness:
    """A world in memory that takes commands and gives views, by the same code as a server."""

    def __init__(self, system: System, rules: Rulebook, environment: Environment) -> None:
        self.system, self.rules = system, rules
        self.state = State()
        self.seats = {seat.id: seat for seat in SEATS}
        self.log: list[Entry] = []
        self.unwatched = False
        """Whether commands count as sent with no player or spectator connected."""
        self.past = InMemoryLog(self.log)
        self.environment = replace(environment, log=self.past)

    def do(self, seat: Seat, command: str, /, **args: Any) -> Any:
        """Send a command as a seat, and return its result or raise its `Refusal`."""
        request = CommandRequest(seat, f"c{len(self.log)}", command, args, self.unwatched)
        entry = decide(self.rules, self.state, self.seats, request, self.environment)
        self.state = fold(self.rules, self.state, entry)
        self.log.append(entry)
        self.past.states[entry.seq] = self.state
        return entry.result

    def query(self, seat: Seat, name: str, /, **args: Any) -> Any:
        """Send a query as a seat, and return its answer."""
        handler = self.rules.queries[name]
        context = QueryContext(self.rules, self.state, seat.audience)
        return run_query(context, handler, validate(handler.args, args))

    def view(self, seat: Seat) -> View:
        """Return all that a seat sees, by collection and then by id."""
        return views.build_view(self.rules, self.state, seat.audience)

    def history_reader(self, seat: Seat) -> HistoryReader:
        """Return the reader that answers this seat's queries about the past."""
        authors = {author.id: author.name for author in self.seats.values()}
        return HistoryReader(self.rules, self.past, seat, self.state.seq, self.state, authors)

    def scene(self, *, active: bool = True, **args: Any) -> str:
        """Create a scene with these arguments of `scene.create`, and return its id."""
        defaults = {"name": "Hall", "width": 20, "height": 20}
        id: str = self.do(GM, "scene.create", **defaults | args)["id"]
        if active:
            self.do(GM, "scene.activate", id=id)
        return id

    def token(
        self, scene: str, name: str = "Orc", x: float = 1.5, y: float = 1.5, **args: Any
    ) -> str:
        """Create a token with these arguments of `token.create`, and return its id."""
        id: str = self.do(GM, "token.create", scene=scene, name=name, x=x, y=y, **args)["id"]
        return id
