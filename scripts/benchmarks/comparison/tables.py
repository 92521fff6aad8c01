"""The tables that every server is given, and the moves that are played on them."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple, TypedDict

from sqlmodel import Session

from tabard.store import seats, worlds
from tabard.store.storage import Storage
from tabard.store.world_replica import WorldReplica
from tabard_protocol.messages import MAX_TOKENS
from tabard_protocol.model import Plain

TOKENS = 20
_ACROSS, _DOWN = 37, 29
"""Coprime, so a token's place tells which of its last thousand moves put it there."""


class BenchmarkToken(TypedDict):
    """A token as every compared server holds it."""

    name: str
    owner: str
    """The token of its seat's link."""
    x: float
    y: float


class Table(NamedTuple):
    """One stored world: its id, the links of its seats, and its tokens by id."""

    id: str
    players: list[str]
    spectators: str
    """The token of the spectators' link. `players` holds those of the players' links."""
    tokens: dict[str, BenchmarkToken]


class Move(TypedDict):
    """One scripted move: `at` so many milliseconds, the seat `by` moves the token `id`."""

    at: float
    by: str
    id: str
    x: float
    y: float


class TableSetup(NamedTuple):
    """How many tables a workload has, and what each holds."""

    tables: int = 1
    players: int = 8
    records: int = 0
    """How many a world is filled to. Beyond the first 50 they lie on the table's scene or, if it
    has vision, on another."""
    vision: bool = False


def create_tables(storage: Storage, setup: TableSetup) -> list[Table]:
    with storage.database.writing() as session:
        return [_table(session, storage, setup) for _ in range(setup.tables)]


class MoveScript:
    """A source of moves at random times, the same for every server."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._rng = random.Random(0)
        self._counts = Counter[str]()
        self.places = {t.id: {id: token.copy() for id, token in t.tokens.items()} for t in tables}
        """Where each token must end, by table."""
        self._tokens = [pair for tokens in self.places.values() for pair in tokens.items()]

    def moves(self, rate: float, seconds: float) -> list[Move]:
        times = sorted(self._rng.uniform(0, 1000 * seconds) for _ in range(round(rate * seconds)))
        return [self._move(at) for at in times]

    def _move(self, at: float) -> Move:
        id, token = self._rng.choice(self._tokens)
        self._counts[id] += 1
        token["x"], token["y"] = self._counts[id] % _ACROSS + 0.5, self._counts[id] % _DOWN + 0.5
        return Move(at=at, by=token["owner"], id=id, x=token["x"], y=token["y"])


def _table(session: Session, storage: Storage, setup: TableSetup) -> Table:
    world = worlds.create(session, "Benchmark", "generic")
    players = [seats.create(session, world, "player") for _ in range(setup.players)]
    links = {seat: seats.add_link(session, world, seat) for seat in players}
    crowd = seats.add_link(session, world, seats.create(session, world, "spectator"))
    replica = WorldReplica(session, world, storage.environment)

    def do(name: str, args: Plain) -> Plain:
        result: Plain = replica.execute(session, name, args).result
        return result

    shape = {"name": "Field", "width": 50, "height": 50, "vision": setup.vision}
    scene, tokens = do("scene.create", shape)["id"], {}
    for n, seat in enumerate(islice(cycle(players), TOKENS)):
        token = BenchmarkToken(name=f"Unit {n}", owner=links[seat], x=0.5, y=0.5)
        tokens[do("token.create", {**token, "owner": seat, "scene": scene})["id"]] = token
    do("scene.activate", {"id": scene})

    def lacking(records: int) -> int:
        return records - sum(map(len, replica.state.collections.values()))

    _fill(do, scene, lacking(min(setup.records, 50)))
    if setup.vision and setup.records > 50:
        scene = do("scene.create", shape)["id"]
    _fill(do, scene, lacking(setup.records))
    return Table(world, list(links.values()), crowd, tokens)


def _fill(do: Callable[[str, Plain], Plain], scene: str, count: int) -> None:
    """Add records: in each ten, four tokens, three walls, a sheet, a note and a light.

    They lie below the ground that is played on, so every move is allowed and in plain view.
    """
    rng, tenth = random.Random(0), max(count, 0) // 10

    def spot(suffix: str = "") -> Plain:
        return {f"x{suffix}": rng.uniform(1, 49), f"y{suffix}": rng.uniform(_DOWN + 2, 49)}

    for _ in range(tenth):
        do("actor.create", {"kind": "character", "name": "Guard"})
        do("note.create", {"name": "Rumour", "text": "The miller has not been seen for a week."})
        do("light.create", {"scene": scene, **spot()})
    for _ in range(3 * tenth):
        do("wall.create", {"scene": scene, **spot("1"), **spot("2")})
    army = [{"scene": scene, "name": "Guard", **spot()} for _ in range(count - 6 * tenth)]
    for first in range(0, len(army), MAX_TOKENS):
        do("tokens.create", {"tokens": army[first : first + MAX_TOKENS]})
