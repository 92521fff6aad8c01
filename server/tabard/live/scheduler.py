"""Shares a node's event loop between its worlds, and lets commands go before spectators."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from tabard.live.tuning import Tuning

_MAX_YIELD_SECONDS = 0.003
"""How long spectators' work stands aside at most, so that constant play cannot stop it."""
_MIN_BATCH_INTERVAL_SECONDS = 0.002


class Scheduler:
    """Tracks how busy the node is, to pace spectators and to batch what sockets send."""

    def __init__(self, tuning: Tuning) -> None:
        self.spectators = 0
        self._tuning = tuning
        self._batches_in_progress = 0
        self._idle = asyncio.Event()
        self._idle.set()
        self._deferred: list[Callable[[], None]] = []
        self._batch_interval = self._last_batch_at = self._counted_at = 0.0
        self._active_worlds: set[str] = set()

    @property
    def spectator_interval(self) -> float:
        return self._tuning.spectator_interval(self.spectators)

    @property
    def has_recent_play(self) -> bool:
        """Whether anyone has played in the last seconds."""
        return time.monotonic() < self._counted_at + 2

    @property
    def is_batching(self) -> bool:
        """Whether so many worlds are busy that what their sockets send should wait for a batch."""
        return self._batch_interval >= _MIN_BATCH_INTERVAL_SECONDS and self.has_recent_play

    def record_activity(self, world: str) -> None:
        """Count a world as busy. The batch interval follows that count, once a second."""
        now = time.monotonic()
        if now > self._counted_at + 1:
            busy = len(self._active_worlds) if self.has_recent_play else 0
            self._batch_interval = self._tuning.batch_interval(busy)
            self._active_worlds, self._counted_at = set(), now
        self._active_worlds.add(world)

    def defer_to_next_batch(self, work: Callable[[], None]) -> None:
        """Run `work` together with all that is deferred during this batch interval.

        The commands of one batch share a group commit, and each step, from parsing on, runs for all
        of them while it is in the processor's cache.
        """
        if not self._deferred:
            wait = self._last_batch_at + self._batch_interval - time.monotonic()
            asyncio.get_running_loop().call_later(wait, self._run_deferred)
        self._deferred.append(work)

    def __enter__(self) -> None:
        """Hold back `yield_to_play` while commands are being decided, committed and broadcast."""
        self._batches_in_progress += 1
        self._idle.clear()

    def __exit__(self, *_: object) -> None:
        self._batches_in_progress -= 1
        if not self._batches_in_progress:
            self._idle.set()

    async def yield_to_play(self) -> None:
        """Let commands in progress go first. Call it between two pieces of spectators' work."""
        await asyncio.sleep(0)
        if self._batches_in_progress:
            with suppress(TimeoutError):
                async with asyncio.timeout(_MAX_YIELD_SECONDS):
                    await self._idle.wait()

    def _run_deferred(self) -> None:
        deferred, self._deferred, self._last_batch_at = self._deferred, [], time.monotonic()
        call_soon = asyncio.get_running_loop().call_soon
        for work in deferred:
            call_soon(work)
