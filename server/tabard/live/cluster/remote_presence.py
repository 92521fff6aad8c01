"""Tracks who is connected to a world on other nodes."""

import time

from tabard.live.cluster.messages import NodePresence


class RemotePresence:
    """The seats and spectators that other nodes report, for as long as they keep reporting."""

    def __init__(self) -> None:
        self._nodes: dict[str, tuple[NodePresence, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._nodes)

    def __contains__(self, node: str) -> bool:
        return node in self._nodes

    @property
    def seats(self) -> frozenset[str]:
        return frozenset().union(*(presence.seats for presence, _ in self._nodes.values()))

    @property
    def spectators(self) -> int:
        return sum(presence.spectators for presence, _ in self._nodes.values())

    def update(self, node: str, presence: NodePresence) -> None:
        self._nodes[node] = presence, time.monotonic()
        if presence.is_empty:
            del self._nodes[node]

    def drop_silent_nodes(self, timeout: float) -> bool:
        """Forget the nodes silent for `timeout` seconds, and say whether there were any."""
        since, count = time.monotonic() - timeout, len(self._nodes)
        self._nodes = {node: report for node, report in self._nodes.items() if report[1] > since}
        return len(self._nodes) < count
