"""How all the worlds of a node, and their crowds, share its one thread."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from tabard.live.tuning import Tuning

_LONGEST_YIELD = 0.003
"""Seconds for which a crowd's work stands aside at a time, so that constant play cannot stop it."""
_SHORTEST_BEAT = 0.002


class Traffic:
    def __init__(self, tuning: Tuning) -> None:
        self.spectators = 0
        self._tuning = tuning
        self._playing = 0
        self._calm = asyncio.Event()
        self._calm.set()
        self._gathered: list[Callable[[], None]] = []
        self._beat = self._last_beat = self._counted = 0.0
        self._active: set[str] = set()

    @property
    def gallery_interval(self) -> float:
        return self._tuning.gallery_interval(self.spectators)

    @property
    def lively(self) -> bool:
        """Whether anyone has played in the last seconds."""
        return time.monotonic() < self._counted + 2

    @property
    def beating(self) -> bool:
        """Whether so many worlds are busy that what their sockets send should wait for a beat."""
        return self._beat >= _SHORTEST_BEAT and self.lively

    def count(self, world: str) -> None:
        """It is playing."""
        now = time.monotonic()
        if now > self._counted + 1:
            busy = len(self._active) if self.lively else 0
            self._beat, self._active, self._counted = self._tuning.beat(busy), set(), now
        self._active.add(world)

    def at_the_beat(self, work: Callable[[], None]) -> None:
        """The commands of one beat share a commit, and each step, from parsing on, runs for all of
        them while it is in the processor's cache.
        """
        if not self._gathered:
            wait = self._last_beat + self._beat - time.monotonic()
            asyncio.get_running_loop().call_later(wait, self._release)
        self._gathered.append(work)

    def __enter__(self) -> None:
        """For as long as a command is being decided, stored and told."""
        self._playing += 1
        self._calm.clear()

    def __exit__(self, *_: object) -> None:
        self._playing -= 1
        if not self._playing:
            self._calm.set()

    async def lull(self) -> None:
        """Between two pieces of a crowd's work: play goes first."""
        await asyncio.sleep(0)
        if self._playing:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_YIELD):
                    await self._calm.wait()

    def _release(self) -> None:
        gathered, self._gathered, self._last_beat = self._gathered, [], time.monotonic()
        soon = asyncio.get_running_loop().call_soon
        for work in gathered:
            soon(work)
