"""Tests the Python client of the protocol."""

import asyncio

import msgpack
import pytest
from websockets.asyncio.server import serve

from tabard_protocol import Client, apply, decode
from tabard_protocol.links import parse_invitation_link
from tests.support.worlds.in_memory import raises_refusal


@pytest.mark.rule(4)
def test_the_three_operations():
    view = {"tokens": {"a": {"x": 1, "bars": [1, 2]}, "b": {}}}
    ops = [
        ("patch", "tokens", "a", {"bars": [3]}),
        ("drop", "tokens", "b"),
        ("put", "new", "c", {}),
    ]
    apply(view, ops)
    assert view == {"tokens": {"a": {"x": 1, "bars": [3]}}, "new": {"c": {}}}


@pytest.mark.rule(1)
def test_a_client_ignores_messages_and_fields_that_it_does_not_know():
    assert decode(msgpack.packb({"t": "hologram"})) is None
    assert decode(msgpack.packb({"t": "delta", "seq": 3, "ops": [], "more": 1})).seq == 3


def test_an_invitation_gives_the_sockets_address():
    assert parse_invitation_link(" https://a.example/jdr/#join=ab\n") == (
        "wss://a.example/jdr/ws",
        "ab",
    )
    with pytest.raises(ValueError, match="join="):
        parse_invitation_link("https://a.example/#seat=ab")


async def test_a_first_connection_that_fails_is_an_error_and_not_a_wait(unused_tcp_port):
    with pytest.raises(ConnectionError):
        async with Client(f"http://127.0.0.1:{unused_tcp_port}/#join=ab"):
            pass


async def test_a_record_that_comes_right_behind_an_answer_is_added_after_it():
    async def stand_in(socket):
        await socket.recv()
        snapshot = {"t": "snapshot", "seq": 0, "seat": "a", "role": "gm", "view": {"messages": {}}}
        await socket.send(msgpack.packb(snapshot))
        id = msgpack.unpackb(await socket.recv())["id"]
        await socket.send(msgpack.packb({"t": "ack", "id": id, "seq": 0, "result": None}))
        for seq in (1, 2):
            ops = [["put", "messages", str(seq), {"seq": seq}]]
            await socket.send(msgpack.packb({"t": "delta", "seq": seq, "ops": ops}))
            await asyncio.sleep(0.05)
        await socket.wait_closed()

    async with serve(stand_in, "127.0.0.1", 0) as listener:
        _, port = listener.sockets[0].getsockname()
        async with Client(f"http://127.0.0.1:{port}/#join=ab") as bot:
            await bot.command("chat.send")
            assert await anext(bot.added("messages")) == {"seq": 1}


async def test_a_command_too_large_to_send_is_refused_at_once(server):
    with raises_refusal("frame_too_large"):
        await (await server.client(server.gm)).command("chat.send", {"text": "x" * 20_000_000})


@pytest.mark.rule(6, 9)
async def test_a_cut_client_comes_back_and_its_commands_count_once_in_order(server):
    gm = await server.client(server.gm)
    sent = asyncio.gather(*(gm.command("chat.send", {"text": f"{n}"}) for n in range(300)))
    await gm.until(lambda: gm.seq > 0)
    for socket in list(server.sockets):
        socket.transport.abort()
    assert [ack.seq for ack in await sent] == list(range(1, 301))
    assert (len(server.log()), gm.view) == (300, await server.fresh_view(server.gm))
