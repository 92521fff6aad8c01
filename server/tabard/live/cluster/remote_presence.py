"""Who is in a world on other nodes, for as long as those keep saying so."""

import time

from tabard.live.cluster.messages import NodePresence


class RemotePresence:
    def __init__(self) -> None:
        self._nodes: dict[str, tuple[NodePresence, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._nodes)

    def __contains__(self, node: str) -> bool:
        return node in self._nodes

    @property
    def seats(self) -> frozenset[str]:
        return frozenset().union(*(told.seats for told, _ in self._nodes.values()))

    @property
    def spectators(self) -> int:
        return sum(told.spectators for told, _ in self._nodes.values())

    def update(self, node: str, attendance: NodePresence) -> None:
        self._nodes[node] = attendance, time.monotonic()
        if attendance.is_empty:
            del self._nodes[node]

    def drop_silent_nodes(self, silence: float) -> bool:
        """Those that have said nothing for so long. Whether there were any."""
        since, before = time.monotonic() - silence, len(self._nodes)
        self._nodes = {node: heard for node, heard in self._nodes.items() if heard[1] > since}
        return len(self._nodes) < before
