"""HTTP connections come in by the doorway. uvicorn alone would keep a silent one for ever."""

import asyncio
from functools import partial

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

LONGEST_HEAD = 20
"""Seconds in which a request's line and headers must have come."""


class PunctualProtocol(H11Protocol):
    _deadline: asyncio.TimerHandle | None = None
    _new = True

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def data_received(self, data: bytes) -> None:
        new, self._new = self._new, False
        # A balancer would take a node whose health check queued behind a crowd for dead.
        if new and b"/healthz " not in data.partition(b"\n")[0]:
            self._stop_waiting()
            self.transport.pause_reading()
            self.app_state["doorway"].wait(partial(self._enter, data))
            return
        # A browser reads the refusal of an upload only once it has sent it all.
        if self.conn.their_state is h11.SEND_BODY:
            self._wait()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._wait()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _enter(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self._wait()
            self.data_received(data)

    def _wait(self) -> None:
        self._stop_waiting()
        self._deadline = self.loop.call_later(LONGEST_HEAD, self._close_if_idle)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
