"""New connections are read one after another, so that a crowd's arrival does not stop play."""

import asyncio
from collections import deque
from collections.abc import Callable

from tabard.live.traffic import Traffic

_APART = 0.003
"""Seconds between two while people are playing: about twice what it takes to let one in."""


class Doorway:
    def __init__(self, traffic: Traffic) -> None:
        self._traffic = traffic
        self._queue: deque[Callable[[], None]] = deque()
        self._ushering: asyncio.Task[None] | None = None

    def wait(self, enter: Callable[[], None]) -> None:
        self._queue.append(enter)
        if self._ushering is None or self._ushering.done():
            self._ushering = asyncio.create_task(self._usher())

    async def _usher(self) -> None:
        while self._queue:
            await self._traffic.lull()
            # Not called from here, where one connection's fault would leave the rest waiting.
            asyncio.get_running_loop().call_soon(self._queue.popleft())
            await asyncio.sleep(_APART if self._traffic.lively else 0)
