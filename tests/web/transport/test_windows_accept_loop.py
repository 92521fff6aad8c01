"""Tests the server on asyncio's proactor loop, which Windows uses.

The loop is CPython's own. Only the completion port under it is imitated, with a selector.
"""

import asyncio
import errno
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from select import select

import msgpack
import pytest
from websockets.sync.client import connect

from tabard.web.transport import windows_accept_loop
from tabard.web.transport.server import describe_listen_error
from tests.support.servers.http import http_request
from tests.support.servers.in_process import TIMEOUT_SECONDS, run_server

# A client hung up (ERROR_NETNAME_DELETED) or timed out (ERROR_SEM_TIMEOUT): CPython says EINVAL.
NETNAME_DELETED = OSError(errno.EINVAL, "The specified network name is no longer available")
SEM_TIMEOUT = OSError(errno.EINVAL, "The semaphore timeout period has expired")
NO_BUFFERS = OSError(10055, "The system lacked sufficient buffer space")


class Proactor:
    """Completes each operation when its socket is ready. The first accepts fail as it is told."""

    def __init__(self, failures):
        self.failures = list(failures)
        self._pending = {}

    def set_loop(self, loop):
        self._loop = loop

    def accept(self, listener):
        def accept():
            if self.failures:
                raise self.failures.pop(0)
            return listener.accept()

        return self._when_readable(listener, accept)

    def recv(self, connection, size):
        return self._when_readable(connection, lambda: connection.recv(size))

    def recv_into(self, connection, buffer):
        return self._when_readable(connection, lambda: connection.recv_into(buffer))

    def send(self, connection, data):
        future = self._loop.create_future()
        self._complete(future, lambda: connection.sendall(data) or len(data))
        return future

    def select(self, timeout):
        self._pending = {f: job for f, job in self._pending.items() if not f.done()}
        sockets = [connection for connection, _ in self._pending.values()]
        ready, _, _ = select(sockets, [], [], timeout)
        for future, (connection, operation) in self._pending.items():
            if connection in ready:
                self._complete(future, operation)
        return []

    def close(self):
        self._pending.clear()

    def _stop_serving(self, listener):
        pass

    def _when_readable(self, connection, operation):
        future = self._loop.create_future()
        self._pending[future] = connection, operation
        return future

    def _complete(self, future, operation):
        try:
            future.set_result(operation())
        except OSError as error:
            future.set_exception(error)


def on_a_proactor(proactor, main):
    def new_loop():
        loop = BaseProactorEventLoop(proactor)
        loop.call_soon(loop._loop_self_reading)
        return loop

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main())


def join_and_roll(server):
    assert http_request("GET", f"{server.url}/healthz").text == "ok"
    with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as wire:
        wire.send(msgpack.packb({"t": "hello", "protocol": 1, "token": server.gm}))
        roll = {"t": "command", "id": "a", "name": "chat.send", "args": {"text": "/r 3d1"}}
        wire.send(msgpack.packb(roll))
        while (answer := msgpack.unpackb(wire.recv(TIMEOUT_SECONDS)))["t"] != "ack":
            pass
    return answer["result"]["total"]


@pytest.mark.parametrize(
    ("failures", "warnings"),
    [
        ([NETNAME_DELETED, SEM_TIMEOUT], 0),
        ([NO_BUFFERS] * (windows_accept_loop.MAX_IMMEDIATE_RETRIES + 2), 1),
    ],
    ids=["dropped clients", "a lasting shortage"],
)
async def test_people_still_join_after_a_failed_accept(storage, caplog, failures, warnings):
    async def main():
        async with run_server(storage) as server:
            assert await asyncio.to_thread(join_and_roll, server) == 3
        return server.port

    proactor = Proactor(failures)
    port = await asyncio.to_thread(on_a_proactor, proactor, main)
    assert proactor.failures == []
    assert caplog.text.count("New connections keep failing") == warnings
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


@pytest.mark.parametrize(
    ("number", "words", "cause"),
    [
        (10048, "Only one usage of each socket address is permitted", "Address already in use"),
        (11001, "getaddrinfo failed", "unknown host"),
        (socket.EAI_NONAME, "Name or service not known", "unknown host"),
        (10049, "The requested address is not valid", "The requested address is not valid"),
    ],
)
def test_a_failure_to_listen_is_worded_whatever_the_system_numbers_it(number, words, cause):
    """`socket.create_server` adds the address to the system's words."""
    error = OSError(number, f"{words} (while attempting to bind on address ('a', 1))")
    assert describe_listen_error(error) == cause
