"""Each kind of work, played once on one server."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from scripts.benchmarks.play import opening
from scripts.benchmarks.play.processes import (
    BARE,
    COLYSEUS,
    OURS,
    PYTHON_SOCKETIO,
    SERVER_CORE,
    SOCKET_IO,
    UNCOMPRESSED,
    Program,
    loading,
    serving,
)
from scripts.benchmarks.play.sittings import Figures, Sitting
from scripts.benchmarks.play.tables import Layout, Table, lay
from tabard.live.tuning import Tuning
from tabard.store.storage import Storage
from tests.support.servers.postgres import PostgresServer

Trial = Callable[[], Figures]
MOVES = 60
"""A second, at a table that is watched."""
_LINES, _LINE = 2000, 10_000
"""What is said while some spectators do not read: 20 MB, far beyond what the kernel keeps."""


@dataclass
class Bench:
    folder: Path
    seconds: float
    scale: float = 1
    """Of crowds, tables and worlds."""
    _laid: dict[Layout, tuple[Path, list[Table]]] = field(default_factory=dict)

    def works(self) -> dict[str, dict[str, Trial]]:
        """By work, then by who does it."""
        crowd, tables = partial(self._crowd, spectators=2000), Layout(self._scaled(200), 6)
        tick = Tuning().spectator_interval(self._scaled(2000))
        durable = {"Tabard": OURS, "python-socketio": PYTHON_SOCKETIO}
        return {
            "crowd": {
                "Tabard": partial(crowd, OURS),
                "Socket.IO": partial(crowd, SOCKET_IO),
                "Colyseus": partial(crowd, COLYSEUS),
                "Colyseus at our tick": partial(crowd, COLYSEUS.ticking(tick)),
                "bare loop": partial(crowd, BARE),
                "bare loop at our tick": partial(crowd, BARE.ticking(tick)),
            },
            "alone": {
                "Tabard": partial(self._plain, OURS, Layout(), MOVES),
                "Socket.IO": partial(self._plain, SOCKET_IO, Layout(), MOVES),
            },
            "tables": {
                who: partial(self._plain, program, tables, 2 * tables.tables)
                for who, program in (durable | {"the same, uncompressed": UNCOMPRESSED}).items()
            },
            "seats": {
                who: partial(self._plain, program, tables, 2 * tables.tables * tables.players)
                for who, program in durable.items()
            },
            "world": self._sizes(vision=False, rate=200),
            "sighted": self._sizes(vision=True, rate=20),
            "stadium": {"Tabard": self._stadium},
            "storm": {"Tabard": self._storm},
            "stall": {"Tabard": self._stall},
            "nodes": {"Tabard": self._nodes},
            "opening": {"Tabard": opening.measure},
        }

    def _scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def _sizes(self, *, vision: bool, rate: int) -> dict[str, Trial]:
        return {
            who: partial(self._plain, OURS, Layout(records=records, vision=vision), rate)
            for who, records in {"50": 50, "5,000": self._scaled(5000)}.items()
        }

    def _warm(self, sitting: Sitting, rate: float) -> Figures:
        """So that compilers and caches have done their work before anything is measured."""
        sitting.play(rate, self.seconds / 5)
        return sitting.play(rate, self.seconds)

    @contextmanager
    def _sitting(self, program: Program, layout: Layout) -> Iterator[Sitting]:
        if layout not in self._laid:
            first = self.folder / f"laid-{len(self._laid)}"
            with Storage(first) as storage:
                self._laid[layout] = first, lay(storage, layout)
        first, tables = self._laid[layout]
        with TemporaryDirectory(dir=self.folder) as own:
            folder = shutil.copytree(first, Path(own, "data"))
            with serving(program, folder, tables) as server, loading() as players:
                yield Sitting(program, [server], tables, players)

    def _plain(self, program: Program, layout: Layout, rate: float) -> Figures:
        with self._sitting(program, layout) as sitting:
            return self._warm(sitting, rate)

    def _crowd(self, program: Program, spectators: int) -> Figures:
        with self._sitting(program, Layout()) as sitting, loading(crowd=True) as crowd:
            sitting.admit(crowd, self._scaled(spectators))
            return self._warm(sitting, MOVES)

    def _stadium(self) -> Figures:
        with self._sitting(OURS, Layout()) as sitting, loading(crowd=True) as crowd:
            sitting.play(MOVES, 1)
            count, before = self._scaled(10_000), sitting.servers[0].memory
            sitting.admit(crowd, count)
            figures = self._warm(sitting, MOVES)
            return figures | {
                "KB a spectator": (sitting.servers[0].memory - before) / count / 1000,
                "who fell out of step": crowd.ask("snapshots") - count,
            }

    def _storm(self) -> Figures:
        with (
            self._sitting(OURS, Layout()) as sitting,
            loading(crowd=True) as crowd,
            loading(crowd=True) as deaf,
        ):
            figures = {"latency before, ms": self._warm(sitting, MOVES)["latency, ms"]}
            figures |= sitting.storm(crowd, self._scaled(2000), MOVES)
            sitting.admit(deaf, self._scaled(100))
            with sitting.stalling(deaf):
                stalled = sitting.play(MOVES, self.seconds)["latency, ms"]
            return figures | {"latency as some do not read, ms": stalled}

    def _stall(self) -> Figures:
        with self._sitting(OURS, Layout()) as sitting, loading(crowd=True) as deaf:
            count, lines, (server,) = self._scaled(100), self._scaled(_LINES), sitting.servers
            talk = partial(sitting.players.ask, "talk", sitting.tables[0].players[0], lines, _LINE)
            talk()
            sitting.admit(deaf, count)
            before = server.memory
            with sitting.stalling(deaf):
                talk()
                sitting.play(MOVES, 1)
                grown = server.memory - before
            return {
                "MB gained": grown / 1e6,
                "MB said to them all": count * lines * _LINE / 1e6,
                "who got a fresh snapshot": deaf.ask("snapshots") - count,
            }

    def _nodes(self) -> Figures:
        """Both nodes and the database share the server's core, and their time is added up."""
        with ExitStack() as stack:
            postgres = stack.enter_context(PostgresServer(fsync="on"))
            url = stack.enter_context(postgres.database())
            store = psutil.Process(postgres.pid)
            for one in (store, *store.children()):
                with suppress(psutil.NoSuchProcess):
                    one.cpu_affinity([SERVER_CORE])
            folder = Path(stack.enter_context(TemporaryDirectory(dir=self.folder)))
            with Storage(folder, url) as storage:
                tables = lay(storage, Layout())
            nodes = [stack.enter_context(serving(OURS, folder, tables, url)) for _ in range(2)]
            sitting = Sitting(OURS, nodes, tables, stack.enter_context(loading()))
            sitting.counted.append(store)
            sitting.admit(stack.enter_context(loading(crowd=True)), self._scaled(2000))
            return self._warm(sitting, MOVES)
