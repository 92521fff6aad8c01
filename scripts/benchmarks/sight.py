"""What a move costs among 500 and among 10,000 walls, with sight worked out again for six players.

Run as `python -m scripts.benchmarks.sight`.
"""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice, product
from math import sqrt
from typing import NamedTuple

from tabard.dice import ScriptedDice
from tabard.engine import views
from tabard.engine.commands import CommandRequest, Environment
from tabard.engine.decision import decide
from tabard.engine.folding import fold
from tabard.engine.seats import HOST_SEAT, Seat
from tabard.engine.state import State
from tabard.environment import new_id
from tabard.systems.registry import rulebook
from tabard_protocol.codec import encode
from tabard_protocol.messages import Delta
from tabard_protocol.model import Plain

WALLS = 500, 10_000
TOKENS = 200
MOVES = 150
PLAYERS = [Seat(f"player{n}", "player", f"Player {n}", "#5fb3f5") for n in range(6)]
ROOM = 6


class WallLayout(NamedTuple):
    """The side of a square map, in cells, and its walls."""

    side: float
    walls: list[Plain]


def rooms(rng: random.Random, walls: int) -> WallLayout:
    """Build a dungeon that grows with its walls. Each room has two sides, each with a gap."""
    across = int(sqrt(walls / 4)) + 1

    def sides() -> Iterator[Plain]:
        for x, y in product(range(0, across * ROOM, ROOM), repeat=2):
            for dx, dy in ((1, 0), (0, 1)):
                gap = rng.randint(1, ROOM - 2)
                for start, end in ((0, gap), (gap + 1, ROOM)):
                    yield _wall(x + dx * start, y + dy * start, x + dx * end, y + dy * end)

    return WallLayout(across * ROOM, list(islice(sides(), walls)))


def scatter(rng: random.Random, walls: int) -> WallLayout:
    """Crowd the same open ground with walls, which lie at any angle and cross."""
    starts = [(rng.uniform(0, 100), rng.uniform(0, 100)) for _ in range(walls)]
    return WallLayout(
        100, [_wall(x, y, x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for x, y in starts]
    )


def traced(rng: random.Random, walls: int) -> WallLayout:
    """Trace the same dungeon more finely with more walls, as the rough sides of a cave would."""
    side, coarse = rooms(rng, WALLS[0])
    parts, fine = walls // WALLS[0], []
    for wall in coarse:
        points = [
            [
                wall[f"{axis}1"]
                + (wall[f"{axis}2"] - wall[f"{axis}1"]) * step / parts
                + rng.uniform(-0.03, 0.03) * (0 < step < parts)
                for axis in "xy"
            ]
            for step in range(parts + 1)
        ]
        fine += [_wall(*points[step], *points[step + 1]) for step in range(parts)]
    return WallLayout(side, fine)


def _wall(*ends: float) -> Plain:
    return dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True)) | {"kind": "wall"}


class TimedWorld:
    """A world in memory with six players, whose moves are decided, viewed and timed."""

    def __init__(self, layout: WallLayout, *, dark: bool) -> None:
        self._rules, self._state = rulebook("generic"), State()
        self._seats = {seat.id: seat for seat in (HOST_SEAT, *PLAYERS)}
        self._environment = Environment(ScriptedDice([]), new_id, count().__next__, ())
        self._rng = rng = random.Random(1)
        size = {"name": "Map", "width": layout.side, "height": layout.side, "vision": True}
        made = size | {"darkness": int(dark), "walls": layout.walls, "lights": []}
        scene = self._do("scene.import", made)["id"]
        self._do("scene.activate", {"id": scene})
        # The monsters are as thick around the party on every map.
        tokens: list[Plain] = [
            {"scene": scene, "name": "Token", "x": rng.uniform(5, 65), "y": rng.uniform(5, 65)}
            for _ in range(TOKENS)
        ]
        for token, seat in zip(tokens, PLAYERS, strict=False):
            token |= {"owner": seat.id, "light_bright": 4 * dark, "light_dim": 8 * dark}
        self._party = self._do("tokens.create", {"tokens": tokens})["ids"][: len(PLAYERS)]

    def move(self) -> float:
        """Time a move of all six to places never seen from, so that no outline is cached."""
        x, y, spread = self._rng.uniform(10, 60), self._rng.uniform(10, 60), self._rng.uniform
        moves = [{"id": id, "x": x + spread(-4, 4), "y": y + spread(-4, 4)} for id in self._party]
        began = time.process_time()
        self._do("tokens.move", {"moves": moves})
        return time.process_time() - began

    def _do(self, name: str, args: Plain) -> Plain:
        rules, before = self._rules, self._state
        request = CommandRequest(HOST_SEAT, new_id(), name, args)
        entry = decide(rules, before, self._seats, request, self._environment)
        self._state = fold(rules, before, entry)
        for seat in self._seats.values():
            ops = views.delta(rules, before, self._state, entry.touched, seat.audience)
            encode(Delta.model_construct(seq=entry.seq, ops=ops))
        return entry.result or {}


def main() -> None:
    print(f"{'Map':<10}{'Light':<10}{'500 walls':>12}{'10,000 walls':>14}{'Ratio':>8}")
    for build, dark in product((rooms, scatter, traced), (False, True)):
        worlds = [TimedWorld(build(random.Random(0), walls), dark=dark) for walls in WALLS]
        # In turn, so that whatever else the machine does weighs on both.
        rounds = [[world.move() for world in worlds] for _ in range(MOVES)]
        few, many = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
        light = "torches" if dark else "day"
        print(f"{build.__name__:<10}{light:<10}{few:>9.1f} ms{many:>11.1f} ms{many / few:>8.2f}")


if __name__ == "__main__":
    main()
