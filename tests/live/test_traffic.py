import asyncio
from types import SimpleNamespace

import pytest
from websockets.frames import Frame, Opcode

from tabard.live import packets, traffic
from tabard.live.traffic import Traffic
from tabard.live.tuning import Tuning
from tabard_protocol.codec import encode
from tabard_protocol.messages import Ack, Delta
from tests.support.running import eventually


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(traffic, "time", clock)
    return clock


async def turns():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_commands_wait_for_a_beat_only_while_many_worlds_are_busy(clock):
    node = Traffic(Tuning())

    async def held(worlds):
        gathering = [asyncio.create_task(node.gather(f"{n}")) for n in range(worlds)]
        await asyncio.sleep(0)
        count = sum(not one.done() for one in gathering)
        await asyncio.gather(*gathering)
        return count

    for worlds, waiting in [(5, 0), (5, 0), (200, 0), (200, 200), (5, 5), (5, 0), (200, 0)]:
        clock.now += 1.1
        assert await held(worlds) == waiting
    clock.now += 60
    assert await held(1) == 0


async def test_a_crowds_work_waits_for_play_but_not_for_ever(monkeypatch):
    node = Traffic(Tuning())
    with node:
        await node.lull()
        monkeypatch.setattr(traffic, "_LONGEST_YIELD", 60)
        waiting = asyncio.create_task(node.lull())
        await turns()
        assert not waiting.done()
    await turns()
    assert waiting.done()


@pytest.mark.rule(17)
async def test_spectators_are_told_less_often_as_they_grow_and_sooner_once_they_leave(serve):
    server = await serve(gallery=0.08, spectator=0.05)
    node, token = server.site.worlds.traffic, server.seat("spectator")
    await server.wire(server.gm)
    crowd = [await server.wire(token) for _ in range(4)]
    assert node.gallery_interval == pytest.approx(0.2)
    for wire in crowd[1:]:
        await wire.connection.close()
    await eventually(lambda: node.spectators == 1)
    assert node.gallery_interval == 0.08


def test_the_quick_encodings_are_the_models_and_the_librarys():
    ops = [("patch", "tokens", "a", {"x": 1.5})]
    assert packets.delta(7, ops) == encode(Delta(seq=7, ops=ops))
    assert packets.ack("é", 7, {"id": "a"}) == encode(Ack(id="é", seq=7, result={"id": "a"}))
    for size in (0, 1, 125, 126, 70_000):
        frame = Frame(Opcode.BINARY, bytes(size)).serialize(mask=False)
        assert packets.Packet(bytes(size)).wire == frame
