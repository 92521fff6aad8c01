"""How soon masked tiles reach a player, alone and beside a crowd of spectators."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from itertools import product
from multiprocessing import get_context
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import msgpack
import psutil
from websockets.asyncio.client import connect

from scripts.benchmarks.comparison.processes import processor_seconds
from scripts.benchmarks.masked_art.dungeon import (
    LARGE,
    PIXELS_PER_CELL,
    SMALL,
    WALK,
    WINDOW,
    ArtAccess,
    Dungeon,
    centre,
    open_dungeon,
)

CROWD = 500
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")

_NGINX_CONFIG = """daemon off; master_process off; pid nginx.pid;
events {{ worker_connections 4096; }}
http {{
    access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t; proxy_cache_path cache keys_zone=art:10m;
    server {{
        listen 127.0.0.1:{port} backlog=1024;
        location / {{ proxy_pass {upstream}; proxy_cache art; proxy_cache_lock on; }}
    }}
}}"""


class HttpConnection:
    """A minimal HTTP client, so that five hundred of them weigh little."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self._lock = reader, writer, asyncio.Lock()

    async def get(self, path: str) -> bytes:
        async with self._lock:
            self._writer.write(f"GET /{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"http/1.1 200"):
                raise RuntimeError(head)
            length = int(head.partition(b"content-length:")[2].split()[0])
            return await self._reader.readexactly(length)


class TileClient:
    """A client that follows a socket and fetches a window's finest tiles, as the page does."""

    def __init__(self, address: str, socket: Any, connections: list[HttpConnection]) -> None:
        self._address, self._socket, self._connections = address, socket, connections
        self._tile_versions: dict[str, str] = {}
        self.received = 0

    async def follow(self, seq: int, room: tuple[int, int]) -> float:
        """Return the milliseconds from the delta of `seq` to the last of its tiles."""
        while msgpack.unpackb(await self._socket.recv()).get("seq", -1) < seq:
            pass
        began, index = time.perf_counter(), f"{self._address}/live-{seq}"
        ((id, listing),) = json.loads(await self._connections[0].get(index))["pictures"].items()
        middle = (PIXELS_PER_CELL * at for at in centre(room).values())
        columns, rows = (
            range(int(at - side / 2) // listing["tile"], int(at + side / 2) // listing["tile"] + 1)
            for at, side in zip(middle, WINDOW, strict=True)
        )
        names = (f"0-{column}-{row}" for column, row in product(columns, rows))
        versions = {name: listing["versions"].get(name) for name in names}
        changed = {
            name: now for name, now in versions.items() if now != self._tile_versions.get(name)
        }
        tiles = await asyncio.gather(
            *(
                self._connections[at % len(self._connections)].get(f"{index}/{id}/{name}/{version}")
                for at, (name, version) in enumerate(changed.items())
            )
        )
        self._tile_versions |= changed
        self.received += sum(map(len, tiles))
        return 1000 * (time.perf_counter() - began)


async def _connect(
    stack: AsyncExitStack, link: ArtAccess, connections: int, port: int
) -> TileClient:
    """Open a client that fetches its art at `port`: the server's, or a proxy's."""
    wire = await connect(f"ws://127.0.0.1:{link.port}/ws", max_size=None, ping_interval=None)
    stack.callback(wire.transport.abort)
    await wire.send(msgpack.packb({"t": "hello", "protocol": 1, "token": link.token}))
    opened = [await asyncio.open_connection("127.0.0.1", port) for _ in range(connections)]
    for _, writer in opened:
        stack.callback(writer.close)
    return TileClient(link.address, wire, [HttpConnection(*streams) for streams in opened])


async def _player(stack: AsyncExitStack, dungeon: Dungeon) -> TileClient:
    link = await dungeon.link("player")
    return await _connect(stack, link, 6, link.port)


def _run_spectators(orders: Pipe, link: ArtAccess, count: int, port: int) -> None:
    """Run a crowd at a lower priority than the player, and answer each move with its times."""

    async def follow() -> None:
        async with AsyncExitStack() as stack:
            clients = [await _connect(stack, link, 1, port) for _ in range(count)]
            while move := await asyncio.to_thread(orders.recv):
                orders.send(await asyncio.gather(*(client.follow(*move) for client in clients)))

    os.nice(10)
    asyncio.run(follow())


async def measure_walk() -> None:
    print("Map, first tiles (s), median (ms), slowest (ms), KB a move, server (MB), disk (MB)")
    for size in (SMALL, LARGE):
        async with open_dungeon(size) as dungeon, AsyncExitStack() as stack:
            player = await _player(stack, dungeon)
            first = await player.follow(dungeon.gm.seq, WALK[0]) / 1000
            while dungeon.server.process.children():  # noqa: ASYNC110 (the cutter is a process)
                await asyncio.sleep(0.1)
            times, memory, player.received = [], 0, 0
            for room in WALK[1:]:
                times.append(await player.follow(await dungeon.enter(room), room))
                memory = max(memory, dungeon.server.memory)
            disk = sum(path.stat().st_size for path in dungeon.folder.glob("tiles/*/lossless/*"))
            figures = median(times), max(times), player.received / len(times) / 1e3
            print(size, f"{first:.1f}", *(f"{n:.0f}" for n in (*figures, memory / 1e6, disk / 1e6)))


@contextmanager
def _caching_proxy(upstream: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as name:
        Path(name, "conf").write_text(_NGINX_CONFIG.format(port=port, upstream=upstream))
        with subprocess.Popen([str(NGINX), "-p", name, "-c", "conf", "-e", "stderr"]) as proxy:
            try:
                while not Path(name, "nginx.pid").exists() and proxy.poll() is None:
                    time.sleep(0.05)
                yield port, psutil.Process(proxy.pid)
            finally:
                proxy.kill()


async def measure_crowd() -> None:
    print("Spectators, proxy; ms: player's median, spectators', server's CPU a move, proxy's")
    for count, proxied in ((1, False), (CROWD, False), *[(1, True), (CROWD, True)] * bool(NGINX)):
        async with open_dungeon(SMALL) as dungeon, AsyncExitStack() as stack:
            player, link = await _player(stack, dungeon), await dungeon.link("spectator")
            port, counted = link.port, [dungeon.server.process]
            if proxied:
                port, proxy = stack.enter_context(_caching_proxy(dungeon.server.url))
                counted.append(proxy)
            orders, theirs = (context := get_context("spawn")).Pipe()
            (
                watching := context.Process(
                    target=_run_spectators, args=(theirs, link, count, port)
                )
            ).start()
            stack.callback(watching.kill)
            began: list[float] = []
            moves = []
            for room in WALK[1:12]:
                orders.send((seq := await dungeon.enter(room), room))
                own = await player.follow(seq, room)
                moves.append([own, *await asyncio.to_thread(orders.recv)])
                # The first move is a warm-up, in which the crowd comes in and the picture is cut.
                began = began or [*map(processor_seconds, counted)]
            del moves[0]
            ended = map(processor_seconds, counted)
            costs = [1000 * (b - a) / len(moves) for a, b in zip(began, ended, strict=True)]
            own, others = median(m[0] for m in moves), median(t for m in moves for t in m[1:])
            print(count, proxied, *(f"{n:.0f}" for n in (own, others, *costs)))
