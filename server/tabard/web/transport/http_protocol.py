"""An HTTP protocol for uvicorn that queues new connections, and closes those that stay silent."""

import asyncio
from functools import partial

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets import http11

from tabard.web.origin_check import PAGE_COOKIE

MAX_HEAD_SECONDS = 20
"""The time in which a request's line and headers must have come."""
MAX_HEAD_BYTES = 64 * 1024
"""The size of a request's line and headers, which hold the cookies of every site on the domain."""
KEEP_ALIVE_SECONDS = 130
"""How long an idle connection is kept after an answer.

A proxy must be the first to close, or its next request may cross the closing and fail with a 502.
Caddy keeps connections for 120 seconds.
"""


class HttpProtocol(H11Protocol):
    """uvicorn's HTTP protocol, with the accept queue, request coalescing and deadlines.

    uvicorn alone would keep a silent connection for ever.
    """

    _deadline: asyncio.TimerHandle | None = None
    _new = True
    _idle = False
    """Whether the last request has been answered, and nothing of the next has come."""
    _coalesced: tuple[str, bytes] | None = None
    """The path and the bytes of a request that waits for a shared answer, unseen by the parser."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_deadline()

    def data_received(self, data: bytes) -> None:
        new, self._new = self._new, False
        # A balancer would take a node whose health check queued behind a crowd for dead.
        if new and b"/healthz " not in data.partition(b"\n")[0]:
            self._cancel_deadline()
            self.transport.pause_reading()
            self.app_state["accept_queue"].enqueue(partial(self._on_admitted, data))
            return
        if self._coalesced:
            # Pipelined requests are answered in order, so both go the ordinary way.
            data, self._coalesced = self._coalesced[1] + data, None
            self._start_deadline()
        elif self._coalesce(data):
            return
        # A browser reads the refusal of an upload only once it has sent it all.
        if self._idle or self.conn.their_state is h11.SEND_BODY:
            self._start_deadline()
        super().data_received(data)
        self._keep_alive_if_idle()

    def on_response_complete(self) -> None:
        self._start_deadline()
        super().on_response_complete()
        self._keep_alive_if_idle()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._cancel_deadline()
        self.headers = _handshake_headers(self.headers)
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        super().connection_lost(exc)

    def is_waiting_for(self, path: str) -> bool:
        asked = self._coalesced is not None and self._coalesced[0] == path
        return asked and not self.transport.is_closing()

    def answer(self, response: bytes) -> None:
        self._coalesced = None
        self.transport.write(response)
        self._keep_alive()

    def _coalesce(self, data: bytes) -> bool:
        """Leave the request to the coalescer, if it takes it and the client reads its answers."""
        if len(data) > MAX_HEAD_BYTES or self.flow.write_paused or not self._between_requests:
            return False
        coalescer = self.app_state["coalescer"]
        if path := coalescer.path_of(data):
            self._cancel_deadline()
            self._unset_keepalive_if_required()
            self._coalesced = path, data
            coalescer.request(path, self)
        return bool(path)

    @property
    def _between_requests(self) -> bool:
        return self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]

    def _on_admitted(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self._start_deadline()
            self.data_received(data)

    def _start_deadline(self) -> None:
        self._cancel_deadline()
        self._idle = False
        self._deadline = self.loop.call_later(MAX_HEAD_SECONDS, self._close_if_idle)

    def _keep_alive_if_idle(self) -> None:
        if self.cycle and self._between_requests and not self.transport.is_closing():
            self._keep_alive()

    def _keep_alive(self) -> None:
        self._cancel_deadline()
        self._idle = True
        self._deadline = self.loop.call_later(KEEP_ALIVE_SECONDS, self._close_if_idle)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def _handshake_headers(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """Leave out other sites' cookies, and any header that `websockets` would refuse as too long."""
    own, kept = f"{PAGE_COOKIE}=".encode(), []
    for name, value in headers:
        if name == b"cookie":
            cookies = map(bytes.strip, value.split(b";"))
            value = b"; ".join(cookie for cookie in cookies if cookie.startswith(own))
        # A request with no origin is trusted, so that one stays, to be refused.
        if name == b"origin" or len(name + value + b": \r\n") <= http11.MAX_LINE_LENGTH:
            kept.append((name, value))
    return kept
