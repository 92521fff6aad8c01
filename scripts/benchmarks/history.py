"""Whether a long log costs more than a short one: `python -m scripts.benchmarks.history [DIR]`.

A folder that is given keeps the recorded worlds for the next run. Needs Linux or macOS.
"""

import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.request import Request, urlopen

from scripts.benchmarks import long_log
from scripts.benchmarks.executables import TABARD
from tabard.engine import views
from tabard.engine.seats import HOST_SEAT
from tabard.store import snapshots, worlds
from tabard.store.storage import Storage
from tabard.store.world_replica import WorldReplica
from tabard_protocol import Client

# Both end halfway between two snapshots, as a world does on average.
SHORT, LONG = (entries + snapshots.INTERVAL_ENTRIES // 2 for entries in (10_000, 1_000_000))
ROUNDS = 200
_PEAK_MEMORY_SCRIPT = """
import resource, subprocess, sys
subprocess.check_call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A small parent for each command, since a process's peak memory starts at its parent's."""


def _find_or_record(storage: Storage, entries: int) -> str:
    with storage.database.reading() as session:
        found = [
            world.id for world in worlds.list_all(session) if world.name == f"{entries} entries"
        ]
    return found[0] if found else long_log.record_world(storage, entries)


def _time_opening(storage: Storage, world: str) -> float:
    start = time.perf_counter()
    with storage.database.reading() as session:
        replica = WorldReplica(session, world, storage.environment)
    views.build_view(replica.rules, replica.state, HOST_SEAT.audience)
    return time.perf_counter() - start


def _run_tabard(*args: object) -> tuple[str, float, float]:
    """Return what a command printed, its seconds, and its peak memory in megabytes."""
    start = time.perf_counter()
    command = [
        sys.executable,
        "-S",
        "-c",
        _PEAK_MEMORY_SCRIPT,
        *map(str, (TABARD, *args)),
        "--json",
    ]
    printed, peak = subprocess.check_output(command, text=True).splitlines()
    return (
        printed,
        time.perf_counter() - start,
        int(peak) / (1e6 if sys.platform == "darwin" else 1e3),
    )


def _compare(what: str, unit: str, first: float, second: float) -> None:
    print(f"{what:<44}{first:>9.1f}{second:>9.1f} {unit:<3}{second / first:>7.2f}×", flush=True)


async def _timed(asked: Awaitable[object]) -> float:
    start = time.perf_counter()
    await asked
    return 1000 * (time.perf_counter() - start)


@asynccontextmanager
async def _run_server(data: Path) -> AsyncIterator[tuple[str, str]]:
    """Start a server, and yield its address and the host's token."""
    server = await asyncio.create_subprocess_exec(
        TABARD, "serve", "--port", "0", "--data", data, stdout=subprocess.PIPE
    )
    try:
        assert server.stdout
        printed = (await server.stdout.readuntil(b"Ctrl+C")).decode()
        link = next(word for word in printed.split() if "#host=" in word)
        address, _, token = link.partition("#host=")
        yield address, token.partition("&")[0]
    finally:
        server.kill()
        await server.wait()


def _gm_client(data: Path, world: str, address: str) -> Client:
    printed, *_ = _run_tabard(
        "invite", world, "--role", "gm", "--public-url", address, "--data", data
    )
    return Client(json.loads(printed)["url"])


async def _time_moves(
    gm: Client, meanwhile: Callable[[], Awaitable[object]]
) -> tuple[float, float]:
    """Return the median and 99th percentile of a move's round trip, while `meanwhile` loops."""

    async def keep_on() -> None:
        while not over.is_set():
            await meanwhile()

    over, token, trips = asyncio.Event(), min(gm.view["tokens"]), []
    background = asyncio.create_task(keep_on())
    for step in range(5 * ROUNDS):
        await asyncio.sleep(0.005)
        trips.append(await _timed(gm.command("token.move", {"id": token, "x": step % 50, "y": 1})))
    over.set()
    await background
    return median(trips), quantiles(trips, n=100)[-1]


async def _measure_live(data: Path, short: str, long: str, played: str) -> None:
    rng = random.Random(0)
    async with (
        _run_server(data) as (address, host),
        _gm_client(data, short, address) as few,
        _gm_client(data, long, address) as many,
        _gm_client(data, played, address) as gm,
    ):

        def seek(client: Client) -> Awaitable[object]:
            return client.replay(rng.randrange(client.seq))

        def download() -> None:
            headers = {"Authorization": f"Bearer {host}"}
            with urlopen(Request(f"{address}api/worlds/{long}/archive", None, headers)) as answer:
                while answer.read(1 << 20):
                    pass

        seeks = [[await _timed(seek(client)) for client in (few, many)] for _ in range(ROUNDS)]
        _compare("Seek to a random entry, median", "ms", *map(median, zip(*seeks, strict=True)))
        worst = (quantiles(times, n=20)[-1] for times in zip(*seeks, strict=True))
        _compare("Seek to a random entry, 95th percentile", "ms", *worst)

        print(f"\n{'A move’s round trip':<44}{'alone':>9}{'beside':>9}")
        alone = await _time_moves(gm, lambda: asyncio.sleep(0.1))
        for what, meanwhile in (
            ("seeks without pause", lambda: seek(many)),
            ("an export from the lobby", lambda: asyncio.to_thread(download)),
        ):
            beside = await _time_moves(gm, meanwhile)
            _compare(f"{what}, median", "ms", alone[0], beside[0])
            _compare(f"{what}, 99th percentile", "ms", alone[1], beside[1])


def main(data: Path, scratch: Path) -> None:
    with Storage(data) as storage:
        both = [_find_or_record(storage, entries) for entries in (SHORT, LONG)]
        played = long_log.record_world(storage, 100)
        print(f"{'Entries':<44}{SHORT:>9}{LONG:>9}")
        opens = [
            [1000 * _time_opening(storage, world) for world in both] for _ in range(ROUNDS // 4)
        ]
    _compare("Open, median", "ms", *map(median, zip(*opens, strict=True)))
    gc.disable()  # This process's own pauses would count as the server's.
    asyncio.run(_measure_live(data, both[0], both[1], played))

    print(f"\n{'Entries':<44}{SHORT:>9}{LONG:>9}")
    files = [scratch / f"{world}.tabard" for world in both]
    exports = [
        _run_tabard("export", w, f, "--data", data) for w, f in zip(both, files, strict=True)
    ]
    restores = [_run_tabard("restore", file, "--data", scratch / "restored") for file in files]
    for what, (first, second) in (("Export", exports), ("Restore", restores)):
        _compare(f"{what}, peak memory", "MB", first[2], second[2])
        _compare(f"{what}, time", "s", first[1], second[1])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "data"), Path(folder))
