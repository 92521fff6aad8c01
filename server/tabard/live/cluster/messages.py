"""What nodes say to each other about a world. Any of it may be lost."""

from collections.abc import Callable, Hashable
from typing import Annotated, Literal

from pydantic import Field

from tabard.store.log import WorldVersion
from tabard_protocol.messages import Hand, Ping
from tabard_protocol.model import Model


class _BaseClusterMessage(Model):
    world_version: WorldVersion
    """What its sender knew. It is shown on no older state, where a secret might not yet be one."""

    @property
    def topic(self) -> Hashable:
        """A later word on a topic replaces one that has not yet been sent."""
        return self.world_version.world, type(self)


class ScreeningPosition(Model):
    """A GM's last `screen`."""

    version: tuple[int, str] = (0, "")
    """The highest wins."""
    seat: str = ""
    seq: int | None = None


class NodePresence(_BaseClusterMessage):
    """Who is on the sender's sockets. Repeated for as long as anyone is."""

    t: Literal["presence"] = "presence"
    seats: frozenset[str]
    spectators: int
    screening: ScreeningPosition | None
    """If it was given there."""

    @property
    def is_empty(self) -> bool:
        return not self.seats and not self.spectators


class GestureMessage(_BaseClusterMessage):
    t: Literal["gesture"] = "gesture"
    seat: str
    gesture: Annotated[Hand | Ping, Field(discriminator="t")]

    @property
    def topic(self) -> Hashable:
        return self.world_version.world, self.seat, self.gesture.t


class BackoffRequest(_BaseClusterMessage):
    """The sender keeps losing the race for the next seq, and asks the others to wait."""

    t: Literal["backoff"] = "backoff"
    seconds: float
    """At most; 0 once it has had its turn."""


ClusterMessage = NodePresence | GestureMessage | BackoffRequest
Publish = Callable[[ClusterMessage | WorldVersion], None]
"""A mark alone says that the log has come that far."""


class ClusterEnvelope(Model):
    node: str
    messages: list[Annotated[ClusterMessage, Field(discriminator="t")]]
