"""New connections are read one after another, so that a crowd's arrival does not stop play."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from tabard.live.traffic import Traffic

APART = 0.003
"""Seconds between two while people are playing: about twice what it takes to let one in."""
LONGEST_WAIT = 7
"""Seconds after which the queue goes at full speed, before pages give up and try again."""


class Doorway:
    def __init__(self, traffic: Traffic) -> None:
        self._traffic = traffic
        self._queue: deque[tuple[float, Callable[[], None]]] = deque()
        self._ushering: asyncio.Task[None] | None = None

    def wait(self, enter: Callable[[], None]) -> None:
        self._queue.append((time.monotonic() + LONGEST_WAIT, enter))
        if self._ushering is None or self._ushering.done():
            self._ushering = asyncio.create_task(self._usher())

    async def _usher(self) -> None:
        while self._queue:
            await self._traffic.lull()
            due, enter = self._queue.popleft()
            # Not called from here, where one connection's fault would leave the rest waiting.
            asyncio.get_running_loop().call_soon(enter)
            await asyncio.sleep(APART if self._traffic.lively and time.monotonic() < due else 0)
