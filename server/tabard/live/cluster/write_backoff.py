"""Taking turns with other nodes, without a lock that a frozen one could keep.

A node that plays without pause would win every race for the next seq, since the others have to
read its entries first. So one that keeps losing pleads, and the rest wait for it, briefly.
"""

import asyncio
import time
from contextlib import suppress

MAX_BACKOFF_SECONDS = 5
"""Seconds."""


class WriteBackoff:
    def __init__(self) -> None:
        self._until: dict[str, float] = {}
        self._changed = asyncio.Event()

    def record_request(self, node: str, seconds: float) -> None:
        now = time.monotonic()
        pleas = self._until | {node: now + seconds}
        self._until = {one: until for one, until in pleas.items() if until > now}
        self._changed.set()

    async def wait(self) -> None:
        if not self._until:
            return
        limit = time.monotonic() + MAX_BACKOFF_SECONDS
        while (left := min(limit, max(self._until.values(), default=0)) - time.monotonic()) > 0:
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), left)
