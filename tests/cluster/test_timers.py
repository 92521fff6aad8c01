"""Tests prompts, deadlines and delays when those whom they concern are on different nodes."""

import asyncio

import pytest

from tabard_protocol import Refusal
from tests.support.servers.duels import cur_strikes_ada, installed, life  # noqa: F401
from tests.support.servers.in_process import create_scene_with_token, eventually, run_server
from tests.support.servers.spectators import clock as clock
from tests.support.servers.spectators import invite, names


@pytest.mark.rule(20)
async def test_a_question_answered_on_two_nodes_at_once_takes_one_answer(pair):
    east, west = await pair(system="duelling")
    afar = await west.client(east.gm)
    anne = await east.client(await cur_strikes_ada(east))
    await eventually(lambda: afar.view["prompts"])
    (id,) = afar.view["prompts"]
    answering = (client.command("prompt.answer", {"id": id}) for client in (anne, afar))
    answers = await asyncio.gather(*answering, return_exceptions=True)
    assert [answer.code for answer in answers if isinstance(answer, Refusal)] == [
        "prompt_not_found"
    ]
    await eventually(lambda: anne.seq == afar.seq == len(east.log()))
    assert [(life(client.view), client.view["prompts"]) for client in (anne, afar)] == [(3, {})] * 2


@pytest.mark.rule(20)
async def test_a_deadline_that_both_nodes_ring_together_counts_once(clock, pair):
    east, west = await pair(system="duelling")
    anne = await west.client(await cur_strikes_ada(east, prompt_seconds=30))
    copies = [node.context.worlds.loaded[east.world] for node in (east, west)]
    clock.time += 30_000
    for copy in copies:
        copy.tick(clock())
    for copy in copies:
        await copy.drain()
    await eventually(lambda: not anne.view["prompts"])
    assert [entry.name for entry in east.log()][-2:] == ["action.take", "prompt.expire"]
    assert life(anne.view) == 3


@pytest.mark.rule(20)
async def test_a_deadline_outlives_the_node_that_set_it(clock, storage, server):
    async with run_server(storage, system="duelling") as gone:
        anne = await server.client(await cur_strikes_ada(gone, prompt_seconds=30))
    await clock.wait(29.999)
    assert (life(anne.view), len(anne.view["prompts"])) == (6, 1)
    await clock.wait(0.001)
    await eventually(lambda: (life(anne.view), anne.view["prompts"]) == (3, {}))


@pytest.mark.rule(26, 29)
async def test_a_delay_and_what_is_withheld_hold_for_a_spectator_on_another_node(
    clock, pair, monkeypatch
):
    east, west = await pair()
    gm, late = await east.client(east.gm), await west.wire((await invite(east, delay=60))["token"])
    hall, orc = await create_scene_with_token(gm)
    await clock.wait(10)
    slip = (await gm.command("token.update", {"id": orc, "name": "SLIP"})).seq
    await (await east.wire(east.gm)).send(t="ping", scene=hall, at={"x": 1, "y": 1})
    await clock.wait(49.999)
    await late.send(t="query", id="q", name="socket.alive", args={})
    assert ((await late.next("ack"))["seq"], names(late.view)) == (0, [])
    await clock.wait(0.001)
    await late.next("delta", "snapshot", where=lambda _: names(late.view) == ["Orc"])

    # The slip falls due before this node has heard that it is withheld, as after a freeze.
    with monkeypatch.context() as patch:
        patch.setattr(
            west.context.worlds.loaded[east.world].follower, "schedule_catch_up", lambda: None
        )
        await gm.command("token.update", {"id": orc, "name": "Grok"})
        await gm.command("history.withhold", {"first": slip, "last": slip})
        await clock.wait(10)
        await late.send(t="replay", seq=slip)
        assert (await late.next("replay"))["withheld"]
    await west.context.worlds.notify_changed(east.world)
    await clock.wait(50)
    await late.next("delta", "snapshot", where=lambda _: names(late.view) == ["Grok"])
    assert b"SLIP" not in b"".join(late.frames)
    assert late.received("ping") == []
