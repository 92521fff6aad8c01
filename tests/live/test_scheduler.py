"""Tests how the scheduler paces busy worlds and spectators."""

import asyncio
from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from tabard.live import scheduler
from tabard.live.fanout import packets
from tabard.live.scheduler import Scheduler
from tabard.live.tuning import Tuning
from tabard_protocol.codec import encode
from tabard_protocol.messages import Ack, Delta
from tests.support.servers.in_process import eventually


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(scheduler, "time", clock)
    return clock


async def turns():
    for _ in range(5):
        await asyncio.sleep(0)


def test_there_is_a_beat_only_while_many_worlds_are_busy(clock):
    node = Scheduler(Tuning())
    for worlds, beating in [(5, 0), (5, 0), (200, 0), (200, 1), (5, 1), (5, 0), (200, 0), (9, 1)]:
        clock.now += 1.1
        for world in range(worlds):
            node.record_activity(f"{world}")
        assert node.is_batching == beating
    clock.now += 60
    assert not node.is_batching


async def test_what_sockets_send_waits_for_the_beat_in_order_unless_it_is_much(server, monkeypatch):
    wire, beats = await server.wire(server.gm), []
    monkeypatch.setattr(Scheduler, "is_batching", True)
    monkeypatch.setattr(Scheduler, "defer_to_next_batch", lambda _, work: beats.append(work))

    async def say(text):
        await wire.send(t="command", id=text[:9], name="chat.send", args={"text": text})

    await say("one")
    await eventually(lambda: beats)
    await say("two")
    assert server.log() == []
    beats.pop()()
    await wire.next("ack")
    await say("three" * 1000)
    await wire.next("ack", where=lambda ack: ack["seq"] == 3)
    assert [entry.command_id for entry in server.log()] == ["one", "two", "threethre"]


async def test_a_beat_comes_by_itself(server, monkeypatch):
    wire = await server.wire(server.gm)
    monkeypatch.setattr(Scheduler, "is_batching", True)
    for seq in (1, 2):
        assert (await wire.command("chat.send", {"text": "Hello"}))["seq"] == seq


def test_many_worlds_are_polled_less_often_but_twice_a_second():
    assert [Tuning().poll_interval(n) for n in (0, 80, 100, 5000)] == [0.2, 0.2, 0.25, 0.5]


async def test_a_crowds_work_waits_for_play_but_not_for_ever(monkeypatch):
    node = Scheduler(Tuning())
    with node:
        await node.yield_to_play()
        monkeypatch.setattr(scheduler, "_MAX_YIELD_SECONDS", 60)
        waiting = asyncio.create_task(node.yield_to_play())
        await turns()
        assert not waiting.done()
    await turns()
    assert waiting.done()


@pytest.mark.rule(17)
async def test_spectators_are_told_less_often_as_they_grow_and_sooner_once_they_leave(serve):
    server = await serve(min_spectator_interval=0.08, interval_per_spectator=0.05)
    node, token = server.context.worlds.scheduler, server.seat("spectator")
    await server.wire(server.gm)
    crowd = [await server.wire(token) for _ in range(4)]
    assert node.spectator_interval == pytest.approx(0.2)
    for wire in crowd[1:]:
        await wire.connection.close()
    await eventually(lambda: node.spectators == 1)
    assert node.spectator_interval == 0.08


def test_the_quick_encodings_are_the_models_and_the_librarys():
    ops = [("patch", "tokens", "a", {"x": 1.5})]
    assert packets.delta(7, ops) == encode(Delta(seq=7, ops=ops))
    assert packets.ack("é", 7, {"id": "a"}) == encode(Ack(id="é", seq=7, result={"id": "a"}))
    for size in (0, 1, 125, 126, 70_000):
        frame = Frame(Opcode.BINARY, bytes(size)).serialize(mask=False)
        assert packets.Packet(bytes(size)).wire == frame
