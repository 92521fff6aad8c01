"""One server with its clients, and what is measured while they play."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from scripts.benchmarks.comparison.processes import (
    ClientProcess,
    RunningServer,
    ServerProgram,
    processor_seconds,
)
from scripts.benchmarks.comparison.tables import Move, MoveScript, Table

Figures = dict[str, float]
_SYNC_TIMEOUT_MS = 120_000
_TIMED_ONE_IN = 37
"""One spectator in so many notes the time of all that it sees. Every one's state is checked."""
_JOINING_AT_ONCE = 50
_MIN_LAGS = 100
"""A small crowd may be in before that many have been noted. The moves that follow make them up."""


class Lag(NamedTuple):
    """When a move was sent, and how long it took to reach one client."""

    sent: float
    milliseconds: float


class MeasuredPlay:
    """Scripted moves played by connected clients on running servers, and their timing."""

    def __init__(
        self,
        program: ServerProgram,
        servers: Sequence[RunningServer],
        tables: Sequence[Table],
        players: ClientProcess,
    ) -> None:
        self.servers, self.tables, self.players = servers, tables, players
        self.measured_processes: list[psutil.Process] = [server.process for server in servers]
        self._wire, self._script = program.wire, MoveScript(tables)
        self._urls = cycle(server.url for server in servers)
        self._crowds: list[ClientProcess] = []
        self._spectators = 0
        seats = [self._seat(table, token) for table in tables for token in table.players]
        # One at a time at first, or Colyseus may open two rooms for a table.
        players.ask("join", self._wire, seats, 1, 1)

    def admit(self, crowd: ClientProcess, count: int) -> None:
        crowd.ask("join", self._wire, self._seats(count), _JOINING_AT_ONCE, _TIMED_ONE_IN)
        self._crowds.append(crowd)

    def play(self, rate: float, seconds: float) -> Figures:
        """Play at that rate, and measure from the first move until every client has the last."""
        moves, crowd = self._script.moves(rate, seconds), self._crowds[:1]
        spent, read = (
            processor_seconds(*self.measured_processes),
            sum(spectators.bytes_read for spectators in crowd),
        )
        sent = self.players.ask("play", moves)
        self.wait_until_synced()
        each = (processor_seconds(*self.measured_processes) - spent) * 1e6 / len(moves)
        read = sum(spectators.bytes_read for spectators in crowd) - read
        latencies = [lag.milliseconds for lag in _lags(moves, sent, self.players)]
        figures = {
            "CPU a move, µs": each,
            "latency, ms": median(latencies),
            "latency at the 99th percentile, ms": quantiles(latencies, n=100)[-1],
        }
        for spectators in crowd:
            figures |= {
                "CPU a delivered move, µs": each / (len(self.tables[0].players) + self._spectators),
                "spectators' lag, ms": median(
                    lag.milliseconds for lag in _lags(moves, sent, spectators)
                ),
                "bytes a delivered move": read / len(moves) / self._spectators,
            }
        return figures

    def storm(self, crowd: ClientProcess, count: int, rate: float) -> Figures:
        """Let a whole crowd join at once, and measure the moves made until the last is in."""
        moves: list[Move] = []
        sent: list[float] = []
        crowd.order("join", self._wire, self._seats(count), count, _TIMED_ONE_IN)
        all_in = False
        # Play outlasts their arrival, however late a busy machine lets it begin.
        while not all_in:
            all_in = crowd.has_answered
            moves += (more := self._script.moves(rate, 0.5))
            sent += self.players.ask("play", more)
        began, ended = crowd.answer()
        self._crowds.append(crowd)
        self.wait_until_synced()
        crowd.ask("sightings")
        since = sorted(lag for lag in _lags(moves, sent, self.players) if began < lag.sent)
        during = since[: max(sum(lag.sent < ended for lag in since), _MIN_LAGS)]
        return {
            "latency as they join, ms": median(lag.milliseconds for lag in during),
            "seconds to let all in": (ended - began) / 1000,
        }

    @contextmanager
    def stalling(self, crowd: ClientProcess) -> Iterator[None]:
        """Stop the crowd from reading meanwhile, then check that it gets back in sync."""
        self._crowds.remove(crowd)
        crowd.ask("reading", False)
        yield
        crowd.ask("reading", True)
        self._crowds.append(crowd)
        self.wait_until_synced()

    def wait_until_synced(self, timeout_ms: int = _SYNC_TIMEOUT_MS) -> None:
        """Wait until every client has each token in its last place, or fail."""
        for load in (self.players, *self._crowds):
            if wrong := load.ask("settle", self._script.places, timeout_ms):
                raise RuntimeError(f"{wrong} clients ended in the wrong state")

    def _seats(self, count: int) -> list[dict[str, str]]:
        self._spectators += count
        return [self._seat(self.tables[0], self.tables[0].spectators) for _ in range(count)]

    def _seat(self, table: Table, token: str) -> dict[str, str]:
        return {"url": next(self._urls), "table": table.id, "token": token}


def _lags(moves: Sequence[Move], sent: Sequence[float], load: ClientProcess) -> Iterator[Lag]:
    """Yield the time until each other client saw each move, or one that it was merged into."""
    made = defaultdict[str, list[int]](list)
    for number, move in enumerate(moves):
        made[move["id"]].append(number)
    numbers = {(move["id"], move["x"], move["y"]): number for number, move in enumerate(moves)}
    reached = defaultdict[tuple[int, str], int](int)
    for seat, id, x, y, time, client in load.ask("sightings"):
        if (shown := numbers.get((id, x, y))) is None or seat == moves[shown]["by"]:
            continue
        first, reached[client, id] = reached[client, id], bisect_left(made[id], shown) + 1
        yield from (Lag(sent[n], time - sent[n]) for n in made[id][first : reached[client, id]])
