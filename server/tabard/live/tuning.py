"""The running server's intervals and bounds. Times are in seconds."""

from dataclasses import dataclass

from tabard.store import snapshots


@dataclass(frozen=True, slots=True)
class Tuning:
    poll: float = 0.2
    """How often to look for what another process has written."""
    polled_world: float = 0.002_5
    """The same, for each world in memory, up to `longest_poll`."""
    longest_poll: float = 0.5
    idle: float = 300
    """How long an unused world stays loaded."""
    gestures: float = 0.03
    """How long cursors, drags and presence are gathered before they are told."""
    gallery: float = 0.08
    """The shortest time between two writes to the spectators."""
    spectator: float = 0.000_11
    """The same, for each of the node's spectators. So a crowd takes a fixed share of the core."""
    busy_world: float = 0.000_1
    """How long commands are gathered, for each world that has played in the last second."""
    longest_beat: float = 0.02
    hello: float = 10
    """How long a new socket has to say hello."""
    ping: float = 15
    """The time between keep-alive pings, and the time allowed to answer one."""
    buffer: int = 1024 * 1024
    """The unsent bytes beyond which a socket gets no more deltas."""
    heartbeat: float = 2
    """How often a node tells the others who is on its sockets."""
    silence: float = 8
    """How long a node may say nothing before its people count as gone."""
    doubt: float = 30
    """How long a command waits for the database to say whether a broken commit went through."""
    snooze: float = 2
    """The first pause before an alarm that failed, such as a prompt's timeout, is tried again."""
    snapshot_every: int = snapshots.INTERVAL_ENTRIES
    """Entries between two snapshots."""

    def spectator_interval(self, crowd: int) -> float:
        return max(self.gallery, crowd * self.spectator)

    def poll_interval(self, worlds: int) -> float:
        return max(self.poll, min(worlds * self.polled_world, self.longest_poll))

    def batch_interval(self, busy_worlds: int) -> float:
        return min(busy_worlds * self.busy_world, self.longest_beat)
