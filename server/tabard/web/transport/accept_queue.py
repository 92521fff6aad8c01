"""Admits new connections one after another, so that a crowd's arrival does not stop play."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from tabard.live.scheduler import Scheduler

ACCEPT_INTERVAL_SECONDS = 0.003
"""The time between two admissions while people are playing: about twice what one takes."""
MAX_WAIT_SECONDS = 7
"""The wait after which the queue goes at full speed, before pages give up and try again."""


class AcceptQueue:
    """The new connections whose first bytes have yet to be parsed, in order of arrival."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._queue: deque[tuple[float, Callable[[], None]]] = deque()
        self._task: asyncio.Task[None] | None = None

    def enqueue(self, admit: Callable[[], None]) -> None:
        self._queue.append((time.monotonic() + MAX_WAIT_SECONDS, admit))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._admit_queued())

    async def _admit_queued(self) -> None:
        while self._queue:
            await self._scheduler.yield_to_play()
            due, admit = self._queue.popleft()
            # Not called from here, where one connection's fault would leave the rest waiting.
            asyncio.get_running_loop().call_soon(admit)
            await asyncio.sleep(
                ACCEPT_INTERVAL_SECONDS
                if self._scheduler.has_recent_play and time.monotonic() < due
                else 0
            )
