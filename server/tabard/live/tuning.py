"""The running server's intervals and bounds. Times are in seconds."""

from dataclasses import dataclass

from tabard.store import snapshots


@dataclass(frozen=True, slots=True)
class Tuning:
    poll: float = 0.2
    """How often to look for what another process has written."""
    idle: float = 300
    """How long an unused world stays loaded."""
    gestures: float = 0.03
    """How long cursors, drags and presence are gathered before they are told."""
    gallery: float = 0.08
    """The shortest time between two writes to the spectators."""
    hello: float = 10
    """How long a new socket has to say hello."""
    ping: float = 15
    """The time between keep-alive pings, and the time allowed to answer one."""
    buffer: int = 1024 * 1024
    """The unsent bytes beyond which a socket gets no more deltas."""
    snapshot_every: int = snapshots.EVERY
    """Entries between two snapshots."""
