"""Messages encoded once, however many sockets they go to."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from websockets.frames import Frame, Opcode

from tabard_protocol.codec import encode
from tabard_protocol.model import Model


class Packet:
    def __init__(self, *messages: Model) -> None:
        self.payloads = [encode(message) for message in messages]

    @cached_property
    def wire(self) -> bytes:
        """The websocket frames. A server's are unmasked, so they suit every socket."""
        return b"".join(Frame(Opcode.BINARY, data).serialize(mask=False) for data in self.payloads)


class Outlet(Protocol):
    """The sending half of a socket. Nothing here ever waits."""

    congested: bool
    """Its buffer is over the bound."""
    closed: bool
    on_change: Callable[[], None]
    """Called when it has drained or closed."""

    def write(self, packet: Packet) -> None: ...

    def close(self, code: int) -> None: ...
