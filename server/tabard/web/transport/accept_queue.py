"""New connections are read one after another, so that a crowd's arrival does not stop play."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from tabard.live.scheduler import Scheduler

ACCEPT_INTERVAL_SECONDS = 0.003
"""Seconds between two while people are playing: about twice what it takes to let one in."""
MAX_WAIT_SECONDS = 7
"""Seconds after which the queue goes at full speed, before pages give up and try again."""


class AcceptQueue:
    def __init__(self, traffic: Scheduler) -> None:
        self._scheduler = traffic
        self._queue: deque[tuple[float, Callable[[], None]]] = deque()
        self._task: asyncio.Task[None] | None = None

    def enqueue(self, enter: Callable[[], None]) -> None:
        self._queue.append((time.monotonic() + MAX_WAIT_SECONDS, enter))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._admit_queued())

    async def _admit_queued(self) -> None:
        while self._queue:
            await self._scheduler.yield_to_play()
            due, enter = self._queue.popleft()
            # Not called from here, where one connection's fault would leave the rest waiting.
            asyncio.get_running_loop().call_soon(enter)
            await asyncio.sleep(
                ACCEPT_INTERVAL_SECONDS
                if self._scheduler.has_recent_play and time.monotonic() < due
                else 0
            )
