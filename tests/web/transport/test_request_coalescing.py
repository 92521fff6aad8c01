"""Tests that concurrent requests for one address of masked art share one answer."""

import asyncio
from contextlib import AsyncExitStack, closing

import pytest

from tabard.live.masked_art import MaskedArtService
from tabard.web.transport.request_coalescing import RequestCoalescer
from tests.support.servers.in_process import TIMEOUT_SECONDS, eventually
from tests.support.servers.masked_map import get, lay_out, spectators
from tests.support.verification.masked_art import fetch_art_address

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


def request(path, *headers):
    return "\r\n".join([f"GET /{path} HTTP/1.1", "Host: a", *headers, "", ""]).encode()


async def response(reader):
    """Its status, its headers and its body."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers["content-length"]))
    return int(status.split()[1]), headers, body


@pytest.fixture
async def connect(server):
    async with AsyncExitStack() as stack:

        async def connect():
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            return reader, stack.enter_context(closing(writer))

        yield connect


@pytest.fixture
async def listing(server):
    """The path of the spectators' list of tiles, and their seat."""
    crypt, invited = await lay_out(server), await spectators(server)
    return f"{await fetch_art_address(server.url, invited['token'])}/{crypt.seq}", invited["seat"]


@pytest.fixture
def gate(monkeypatch):
    """It holds every request that reaches the route until it is set, and notes them."""
    gate, index = asyncio.Event(), MaskedArtService.index
    gate.asked = []

    async def held(self, key, seq, **how):
        gate.asked.append(key)
        await gate.wait()
        return await index(self, key, seq, **how)

    monkeypatch.setattr(MaskedArtService, "index", held)
    return gate


def waiting(server):
    return sum(bool(getattr(socket, "_coalesced", None)) for socket in server.sockets)


async def test_a_crowds_requests_reach_the_route_once(server, listing, connect, gate):
    crowd = [await connect() for _ in range(60)]
    for _, writer in crowd:
        writer.write(request(listing[0], "Connection: keep-alive", "Cookie: a=b"))
    await eventually(lambda: waiting(server) == len(crowd))
    crowd.pop(0)[1].transport.abort()
    gate.set()
    answers = [await response(reader) for reader, _ in crowd]
    assert len(gate.asked) == 1
    assert answers == [answers[0]] * 59

    reader, writer = crowd[0]
    writer.write(request(listing[0], "Connection: close"))
    status, headers, body = await response(reader)
    assert await asyncio.wait_for(reader.read(), TIMEOUT_SECONDS) == b""
    assert (status, body) == (200, answers[0][2])
    assert headers.keys() - answers[0][1].keys() == {"server", "Connection"}


async def test_links_share_nothing_and_no_answer_outlives_its_link(server, listing, gate):
    path, seat = listing
    forged = path.replace("art/", "art/0")
    asking = asyncio.gather(get(server, path), get(server, forged))
    await eventually(lambda: len(gate.asked) == 2)
    gate.set()
    assert [answer.status_code for answer in await asking] == [200, 404]
    await server.call(server.gm, "DELETE", f"/api/seats/{seat}")
    assert (await get(server, path)).json()["code"] == "picture_not_found"


async def test_pipelined_requests_are_answered_once_each_in_order(server, listing, connect, gate):
    reader, writer = await connect()
    writer.write(request(listing[0]))
    await eventually(lambda: gate.asked)
    writer.write(HEALTH)
    await eventually(lambda: len(gate.asked) == 2)
    gate.set()
    assert b"versions" in (await response(reader))[2]
    assert (await response(reader))[2] == b"ok"
    writer.write(HEALTH)
    assert (await response(reader))[2] == b"ok"


async def test_a_connection_is_closed_when_idle_after_a_shared_answer(connect, monkeypatch):
    monkeypatch.setattr("tabard.web.transport.http_protocol.KEEP_ALIVE_SECONDS", 0.05)
    reader, writer = await connect()
    writer.write(request("art/nothing/1"))
    assert (await asyncio.wait_for(reader.read(), TIMEOUT_SECONDS)).startswith(
        b"HTTP/1.1 404 Not Found"
    )


async def test_a_client_that_does_not_read_gets_no_shared_answer(server, connect, monkeypatch):
    reader, writer = await connect()
    await eventually(lambda: server.sockets)
    (socket,) = server.sockets
    monkeypatch.setattr(RequestCoalescer, "request", None)
    socket.pause_writing()
    writer.write(request("art/nothing/1"))
    await eventually(lambda: socket.cycle)
    socket.resume_writing()
    assert (await response(reader))[0] == 404


@pytest.mark.parametrize(
    ("data", "path"),
    [
        (request("art/a.b/live-1"), "/art/a.b/live-1"),
        (request("jdr/art/a/1", "connection: Keep-Alive"), "/jdr/art/a/1"),
        (request("api/art"), None),
        (request("api/worlds/art/1"), None),
        (request("art/a/1?as=b"), None),
        (request("art/a%2Fb/1"), None),
        (request("art/a/1").replace(b"GET", b"HEAD"), None),
        (request("art/a/1").replace(b"1.1", b"1.0"), None),
        (request("art/a/1")[:-2], None),
        (request("art/a/1") + HEALTH, None),
        (request("art/a/1", "Content-Length: 2"), None),
        (request("art/a/1", "Accept: a\nContent-Length: 2"), None),
        (request("art/a/1", "TRANSFER-ENCODING: chunked"), None),
        (request("art/a/1", "Connection: keep-alive, Upgrade"), None),
        (request("art/a/1", "Connection: close"), None),
    ],
)
def test_only_a_whole_plain_get_of_art_is_coalesced(data, path):
    assert RequestCoalescer(None, None, ("/art/", "/jdr/art/")).path_of(data) == path
