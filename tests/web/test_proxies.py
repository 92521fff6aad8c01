"""Tests what a proxy, or a domain that is shared with other sites, asks of the server."""

import asyncio
from contextlib import closing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tabard.web.transport import http_protocol
from tests.support.servers.in_process import TIMEOUT_SECONDS, RawSocket, eventually

CADDY_IDLE_SECONDS = 120
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
OTHERS = "; ".join(f"other{n}={'x' * 3000}" for n in range(10))


@pytest.fixture
async def upstream(server):
    """A proxy's connection: its two streams, and the server's end of it."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with closing(writer):
        await eventually(lambda: server.sockets)
        yield reader, writer, *server.sockets


async def read_until(reader, end):
    return await asyncio.wait_for(reader.readuntil(end), TIMEOUT_SECONDS)


def seconds_allowed(protocol):
    """The time left on the first of the timers that close a connection."""
    timers = protocol._deadline, protocol.timeout_keep_alive_task
    due = min(timer.when() for timer in timers if timer and not timer.cancelled())
    return due - protocol.loop.time()


async def test_an_idle_connection_is_kept_for_longer_than_caddy_keeps_it(upstream):
    reader, writer, protocol = upstream
    for _ in range(2):
        began = protocol.loop.time()
        writer.write(HEALTH)
        await read_until(reader, b"ok")
        assert seconds_allowed(protocol) + protocol.loop.time() - began > CADDY_IDLE_SECONDS

    writer.write(b"GET /heal")
    await eventually(lambda: protocol.conn.trailing_data[0])
    assert seconds_allowed(protocol) <= http_protocol.MAX_HEAD_SECONDS


async def test_so_is_one_whose_body_came_after_its_refusal(upstream):
    reader, writer, protocol = upstream
    writer.write(b"POST /nowhere HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n{")
    await read_until(reader, b"route_not_found")
    assert seconds_allowed(protocol) <= http_protocol.MAX_HEAD_SECONDS
    writer.write(b"}")
    await eventually(lambda: seconds_allowed(protocol) > CADDY_IDLE_SECONDS)


async def test_an_idle_connection_is_closed_in_the_end(upstream, monkeypatch):
    monkeypatch.setattr(http_protocol, "KEEP_ALIVE_SECONDS", 0.05)
    reader, writer, _ = upstream
    writer.write(HEALTH)
    assert (await asyncio.wait_for(reader.read(), TIMEOUT_SECONDS)).endswith(b"ok")


async def test_large_cookies_may_come_in_several_packets(upstream):
    reader, writer, protocol = upstream
    writer.write(f"GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: {OTHERS}".encode())
    await eventually(lambda: len(protocol.conn.trailing_data[0]) > len(OTHERS))
    writer.write(b"\r\n\r\n")
    assert (await read_until(reader, b"ok")).startswith(b"HTTP/1.1 200")


async def greeting(server, headers):
    url = f"ws://127.0.0.1:{server.port}/ws"
    async with connect(url, additional_headers=headers, proxy=None) as connection:
        wire = RawSocket(connection)
        with suppress(ConnectionClosed):  # A refusal does not wait for the hello.
            await wire.send(t="hello", protocol=1, token=server.gm)
        answer = await wire.next("snapshot", "refused")
    return answer.get("code", answer["t"])


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": f"session={'x' * 9000}"},
        {"Cookie": OTHERS},
        {"X-Forwarded-Access-Token": "x" * 9000},
        {"Cookie": f"{OTHERS}; tabard-page=https://a.example; z=1", "Origin": "https://a.example"},
    ],
    ids=["one cookie", "many", "a proxy's token", "the page's own among them"],
)
async def test_a_socket_opens_whatever_other_sites_add_to_its_request(server, headers):
    assert await greeting(server, headers) == "snapshot"


async def test_a_long_header_is_no_way_past_the_check_of_origins(server):
    foreign = {"Cookie": f"{OTHERS}; tabard-page=https://a.example", "Origin": "https://b.example"}
    assert await greeting(server, foreign) == "origin_refused"
    with pytest.raises(InvalidStatus, match="431"):
        await greeting(server, {"Origin": f"https://{'b' * 9000}.example"})
