"""Tests that bad frames and hellos are refused and change nothing."""

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tabard.testing import GM
from tabard_protocol import Refusal
from tabard_protocol.codec import decode_from_client, salvage_id
from tests.support.servers.in_process import create_scene_with_token
from tests.support.worlds.in_memory import InMemoryWorld


def command(name="token.move", /, **args):
    return msgpack.packb({"t": "command", "id": "bad", "name": name, "args": args})


def nested(depth):
    return b"\x81\xa1t" + b"\x91" * depth + b"\x00"


def bad_frames(token):
    """Each frame, its refusal's code, a word that the sentence must hold, and the id to echo."""
    move = {"id": token, "x": 1, "y": 1}
    return [
        ("text", "frame_not_binary", "binary", None),
        (b"", "frame_malformed", "msgpack", None),
        (b"\xc1\xff", "frame_malformed", "msgpack", None),
        (msgpack.packb([1]), "frame_malformed", "map", None),
        (msgpack.packb({1: 2}), "frame_malformed", "map", None),
        (b"\xdd\xff\xff\xff\xff", "frame_malformed", "msgpack", None),
        (command(**move)[:-2], "frame_malformed", "msgpack", "bad"),
        (command(**move) + b"\x00", "frame_malformed", "one", "bad"),
        (command(**move | {"x": b"1"}), "frame_malformed", "plain", "bad"),
        (command(**move | {"x": msgpack.ExtType(5, b"")}), "frame_malformed", "plain", "bad"),
        (nested(40), "frame_too_deep", "nested", None),
        (nested(5000), "frame_too_deep", "nested", None),
        (command("chat.send", text="x" * 2_000_000), "frame_too_large", "262144", "bad"),
        (msgpack.packb({}), "argument_missing", "“t”", None),
        (msgpack.packb({"t": "dance"}), "message_unknown", "dance", None),
        (msgpack.packb({"t": "command", "id": 5, "name": "x"}), "argument_type", "“id”", None),
        (msgpack.packb({"t": "query", "id": "q", "name": "x"}), "query_unknown", "“x”", "q"),
        (msgpack.packb({"t": "hello", "protocol": 1, "token": ""}), "hello_expected", "once", None),
        (msgpack.packb({"t": "ping", "scene": "s", "at": 1}), "argument_type", "“at”", None),
        (command("token.fly"), "command_unknown", "token.fly", "bad"),
        (command(id=token, x=1), "argument_missing", "“y”", "bad"),
        (command(**move, z=1), "argument_unknown", "“z”", "bad"),
        (command(**move | {"x": "1"}), "argument_type", "number", "bad"),
        (command(**move | {"x": True}), "argument_type", "“x”", "bad"),
        (command(**move | {"x": float("nan")}), "argument_not_finite", "NaN", "bad"),
        (command(**move | {"y": float("-inf")}), "argument_not_finite", "“y”", "bad"),
        (command(**move | {"x": 2**63}), "argument_too_large", "1000000", "bad"),
        (command(**move | {"id": "stale"}), "token_not_found", "token", "bad"),
        (command("tokens.move", moves=[]), "argument_empty", "“moves”", "bad"),
        (command("token.update", id=token, name=" "), "argument_empty", "“name”", "bad"),
        (command("token.update", id=token, size=0), "argument_too_small", "0.25", "bad"),
    ]


@pytest.mark.rule(1, 7)
async def test_a_bad_frame_is_refused_with_its_cause_and_touches_nothing(server):
    _, orc = await create_scene_with_token(await server.client(server.gm))
    sender, other = await server.wire(server.gm), await server.wire(server.seat("player"))
    for frame, code, word, id in bad_frames(orc):
        await sender.connection.send(frame)
        answer = await sender.next("refused", "ack")
        assert (answer["code"], answer["id"]) == (code, id)
        assert word in answer["message"]

    assert (await sender.command("chat.send", {"text": "still here"}, id="bad"))["seq"] == 4
    assert (await other.next("delta", "refused"))["seq"] == 4
    assert other.view["tokens"] == other.snapshot["view"]["tokens"]


@pytest.mark.rule(1)
async def test_a_frame_too_large_to_read_is_refused_and_closes_its_socket_alone(server):
    sender, other = await server.wire(server.gm), await server.wire(server.gm)
    sender.connection.transport.write(b"\x82\xff" + (2**30).to_bytes(8) + b"mask")
    assert (await sender.next("refused"))["code"] == "frame_too_large"
    assert await sender.closed() == 1009
    assert (await other.command("chat.send", {"text": "hello"}))["seq"] == 1


@pytest.mark.rule(2)
@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"t": "hello", "protocol": 1, "token": "guess"}, "link_invalid"),
        ({"t": "hello", "protocol": 2, "token": "guess"}, "protocol_unsupported"),
        ({"t": "hello", "protocol": 1}, "argument_missing"),
        ({"t": "command", "id": "a", "name": "chat.send"}, "hello_expected"),
    ],
)
async def test_a_bad_hello_is_refused_and_closed(server, first, code):
    wire = await server.open_socket()
    await wire.send(**first)
    assert (await wire.next("refused"))["code"] == code
    with pytest.raises(ConnectionClosed):
        await wire.next("snapshot")
    assert (await wire.closed(), len(wire.frames)) == (4403, 1)


@pytest.mark.rule(2)
async def test_a_socket_that_never_says_hello_is_closed(serve):
    wire = await (await serve(hello_timeout=0.05)).open_socket()
    assert (await wire.next("refused"))["code"] == "hello_expected"
    assert await wire.closed() == 1008


@pytest.mark.rule(2, 3)
async def test_a_hello_may_hold_fields_from_the_future(server):
    wire = await server.open_socket()
    await wire.send(t="hello", protocol=1, token=server.gm, hologram=True)
    assert (await wire.next("snapshot", "refused"))["t"] == "snapshot"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 60), st.binary(max_size=6), st.integers(0, 3))
def test_a_damaged_frame_is_a_message_or_a_refusal(at, noise, cut):
    whole = command(id="token", x=1.5, y=[2])
    frame = whole[:at] + noise + whole[at + cut :]
    try:
        assert decode_from_client(frame).t == "command"
    except Refusal:
        assert isinstance(salvage_id(frame), str | None)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.data())
def test_any_value_in_any_argument_is_accepted_or_refused_and_never_a_fault(data):
    play = InMemoryWorld()
    scene = play.scene()
    sound = {"id": play.token(scene), "scene": scene, "name": "N", "text": "t", "state": "open"}
    name = data.draw(st.sampled_from(sorted(play.rules.handlers)))
    fields = play.rules.handlers[name].args.model_fields
    args = {key: sound.get(key, 2) for key, field in fields.items() if field.is_required()}
    args[data.draw(st.sampled_from(sorted(fields) or ["any"]))] = data.draw(VALUES)
    before = play.state
    try:
        play.do(GM, name, **args)
    except Refusal:
        assert play.state is before
    else:
        assert msgpack.unpackb(msgpack.packb(play.view(GM))) == play.view(GM)
