"""The messages that nodes send each other about a world. Any of them may be lost."""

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
        """The key under which a later message replaces one that has not yet been sent."""
        return self.world_version.world, type(self)


class ScreeningPosition(Model):
    """The entry that a GM is showing to the table, as their last `screen` message set it."""

    version: tuple[int, str] = (0, "")
    """Orders the positions that different nodes set: the highest wins."""
    seat: str = ""
    seq: int | None = None


class NodePresence(_BaseClusterMessage):
    """Who is connected to the sending node. It is repeated for as long as anyone is."""

    t: Literal["presence"] = "presence"
    seats: frozenset[str]
    spectators: int
    screening: ScreeningPosition | None
    """The screening's position, if it was set on the sending node."""

    @property
    def is_empty(self) -> bool:
        return not self.seats and not self.spectators


class GestureMessage(_BaseClusterMessage):
    """A seat's cursor, drag or ping, passed on to the other nodes."""

    t: Literal["gesture"] = "gesture"
    seat: str
    gesture: Annotated[Hand | Ping, Field(discriminator="t")]

    @property
    def topic(self) -> Hashable:
        return self.world_version.world, self.seat, self.gesture.t


class BackoffRequest(_BaseClusterMessage):
    """Asks the other nodes to wait, since the sender keeps losing the race for the next seq."""

    t: Literal["backoff"] = "backoff"
    seconds: float
    """The longest that they should wait, or 0 once the sender has had its turn."""


ClusterMessage = NodePresence | GestureMessage | BackoffRequest
Publish = Callable[[ClusterMessage | WorldVersion], None]
"""Sends a message to the other nodes. A bare version says that the log has come that far."""


class ClusterEnvelope(Model):
    """The messages that one node sends in one notice."""

    node: str
    messages: list[Annotated[ClusterMessage, Field(discriminator="t")]]
