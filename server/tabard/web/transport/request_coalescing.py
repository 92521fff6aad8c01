"""Request coalescing: concurrent requests for the same address share a single answer.

After a move, a whole crowd asks for the same few tiles. Parsing and routing each request would cost
ten times as much as sending its answer. No answer is kept, so none outlives a revoked link.
"""

import asyncio
import re
from email.utils import formatdate
from http import HTTPStatus
from typing import Protocol

from starlette.types import ASGIApp, Message

from tabard.live.scheduler import Scheduler

GATHER_SECONDS = 0.05
"""How long requests for an address are gathered between two of its answers."""
_WRITES_PER_YIELD = 25
"""How many answers are written between two chances for play to go first."""

_PLAIN_GET = re.compile(
    rb"GET (?P<path>/[\w./-]+) HTTP/1\.1\r\n"
    rb"(?i:(?!content-length|transfer-encoding|upgrade|connection:(?! keep-alive\r))"
    rb"[\w-]+:[ -~]*\r\n)+\r\n"
)
"""One whole request, with no body, that leaves its connection as it was."""


class Requester(Protocol):
    """A connection that waits for a shared answer."""

    def is_waiting_for(self, path: str) -> bool:
        """Whether it is still connected, and still wants the shared answer for `path`."""

    def answer(self, response: bytes) -> None: ...


class RequestCoalescer:
    """Answers the GETs under `prefixes`, whose routes must read no header and stream nothing."""

    def __init__(self, app: ASGIApp, scheduler: Scheduler, prefixes: tuple[str, ...]) -> None:
        self._app, self._scheduler, self._prefixes = app, scheduler, prefixes
        self._waiting: dict[str, list[Requester]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def path_of(self, data: bytes) -> str | None:
        """Return the path that `data` asks for, or None if the request cannot be coalesced."""
        path = request["path"].decode() if (request := _PLAIN_GET.fullmatch(data)) else ""
        return path if path.startswith(self._prefixes) else None

    def request(self, path: str, requester: Requester) -> None:
        if path not in self._waiting:
            self._waiting[path] = []
            self._tasks.add(task := asyncio.create_task(self._serve(path)))
            task.add_done_callback(self._tasks.discard)
        self._waiting[path].append(requester)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _serve(self, path: str) -> None:
        try:
            while self._waiting[path]:
                response = await self._fetch(path)
                requesters, self._waiting[path] = self._waiting[path], []
                for count, requester in enumerate(requesters, 1):
                    if requester.is_waiting_for(path):
                        requester.answer(response)
                    if not count % _WRITES_PER_YIELD:
                        await self._scheduler.yield_to_play()
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            del self._waiting[path]

    async def _fetch(self, path: str) -> bytes:
        """Get the app's answer to a GET with no headers, as it goes on the wire."""
        parts: list[bytes] = []

        async def receive() -> Message:
            wanted = any(requester.is_waiting_for(path) for requester in self._waiting[path])
            return {"type": "http.request" if wanted else "http.disconnect"}

        async def send(message: Message) -> None:
            parts.append(_encode_response_head(message) if "status" in message else message["body"])

        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        await self._app(scope, receive, send)
        return b"".join(parts)


def _encode_response_head(start: Message) -> bytes:
    status = HTTPStatus(start["status"])
    first = f"HTTP/1.1 {status.value} {status.phrase}\r\ndate: {formatdate(usegmt=True)}\r\n"
    return b"".join([first.encode(), *(b"%s: %s\r\n" % pair for pair in start["headers"]), b"\r\n"])
