"""Lets nodes take turns at appending to a world, without a lock that a frozen one could keep.

A node that plays without pause would win every race for the next seq, since the others have to
read its entries first. So one that keeps losing asks the rest to back off, briefly.
"""

import asyncio
import time
from contextlib import suppress

from tabard.live.cluster.messages import BackoffRequest, Publish
from tabard.store.world_replica import WorldReplica

_MAX_BACKOFF_SECONDS = 5


class WriteBackoff:
    """Sends this node's backoff requests about a world, and honours those of the others."""

    def __init__(self, replica: WorldReplica, publish: Publish) -> None:
        self._replica, self._publish = replica, publish
        self._is_requesting = False
        self._until: dict[str, float] = {}
        """When each other node's request runs out."""
        self._changed = asyncio.Event()

    def request(self, attempt_seconds: float) -> None:
        """Ask the other nodes to wait for as long as a few more attempts would take."""
        self._send(min(0.1 + 3 * attempt_seconds, _MAX_BACKOFF_SECONDS))

    def withdraw_request(self) -> None:
        if self._is_requesting:
            self._send(0)

    def record_request(self, node: str, seconds: float) -> None:
        now = time.monotonic()
        requests = self._until | {node: now + seconds}
        self._until = {sender: until for sender, until in requests.items() if until > now}
        self._changed.set()

    async def wait(self) -> None:
        """Wait until the other nodes' requests have been withdrawn or have run out."""
        if not self._until:
            return
        limit = time.monotonic() + _MAX_BACKOFF_SECONDS
        while (left := min(limit, max(self._until.values(), default=0)) - time.monotonic()) > 0:
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), left)

    def _send(self, seconds: float) -> None:
        self._is_requesting = seconds > 0
        self._publish(BackoffRequest(world_version=self._replica.version, seconds=seconds))
