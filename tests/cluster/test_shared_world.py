"""Tests one world whose people are connected to different nodes."""

import asyncio
import secrets

import pytest

from tabard.live.cluster.messages import GestureMessage
from tabard.store.log import WorldVersion
from tabard.store.sql import listen_notify
from tabard_protocol import apply
from tabard_protocol.messages import MAX_TOKENS, Hand, Move
from tests.support.servers.in_process import create_scene_with_token, eventually
from tests.support.worlds.stored import database_rows

SPOT = {"x": 4.0, "y": 4.0}


def present(presence):
    return {person["name"] for person in presence["people"] if person["here"]}


def stored(node):
    return repr([tuple(row) for table in database_rows(node.storage).values() for row in table])


async def meet(*wires):
    """Until each knows of all the others. Their nodes are then listening."""
    for wire in wires:
        await wire.next("presence", where=lambda told: len(present(told)) == len(wires))


async def table(east, west):
    """A GM on one node and Anne on the other, with a token on a scene."""
    link = east.seat("player", "Anne")
    builder = await east.client(east.gm)
    scene, orc = await create_scene_with_token(builder)
    await builder.__aexit__()
    gm, anne = await east.wire(east.gm), await west.wire(link)
    await meet(gm, anne)
    return gm, anne, scene, orc


@pytest.mark.rule(4, 6, 8)
async def test_commands_from_both_nodes_make_one_log_and_a_resend_counts_once(pair):
    east, west = await pair()
    wires = (await table(east, west))[:2]

    async def chat(wire):
        for n in range(60):
            await wire.send(t="command", id=f"{n}", name="chat.send", args={"text": f"{n}"})
        await wire.next("ack", where=lambda ack: ack["id"] == "59")
        await eventually(lambda: len(east.log()) == 123)

    await asyncio.gather(*map(chat, wires))
    for wire in wires:
        ours = [entry.command_id for entry in east.log()[3:] if entry.seat == wire.snapshot["seat"]]
        assert ours == [f"{n}" for n in range(60)]
        if wire.received("delta")[-1]["seq"] < 123:
            await wire.next("delta", where=lambda delta: delta["seq"] == 123)
    assert wires[0].view == await west.fresh_view(east.gm)
    again = await (await west.wire(east.gm)).command("chat.send", {"text": "7"}, id="7")
    assert (again, len(east.log())) == (wires[0].received("ack")[7], 123)


async def test_a_node_that_never_pauses_does_not_starve_one_that_is_slow_to_decide(
    pair, monkeypatch
):
    east, west = await pair()
    gm, anne, _, _ = await table(east, west)
    busy, slow = (node.context.worlds.loaded[east.world] for node in (east, west))
    decide = slow._decide

    async def slowly(*args):
        """It loses every race unless the other gives way."""
        batch, head = await decide(*args), busy.replica.state.seq
        await eventually(lambda: busy.replica.state.seq > head or busy._backoff._until)
        return batch

    async def chatter():
        while True:
            await gm.command("chat.send", {"text": "me again"})

    monkeypatch.setattr(slow, "_decide", slowly)
    chattering = asyncio.create_task(chatter())
    answer = await anne.command("chat.send", {"text": "may I?"})
    await eventually(lambda: busy.replica.state.seq > answer.get("seq", 0))
    chattering.cancel()
    assert answer["t"] == "ack"


@pytest.mark.rule(13)
async def test_presence_and_spectators_are_counted_over_all_nodes(pair):
    east, west = await pair(heartbeat_interval=3600)
    gm, anne, _, _ = await table(east, west)
    link = east.seat("spectator")
    crowd = [await node.wire(link) for node in (east, west, west)]
    for wire in (gm, anne):
        await wire.next("presence", where=lambda told: told["spectators"] == 3)
    for wire in (anne, *crowd[1:]):
        await wire.connection.close()
    await gm.next("presence", where=lambda told: (present(told), told["spectators"]) == ({"GM"}, 1))


@pytest.mark.rule(13, 28)
async def test_a_silent_node_takes_its_people_cursors_and_screening_with_it(pair, monkeypatch):
    east, west = await pair(node_timeout=1)
    gm, anne, scene, _ = await table(east, west)
    await gm.send(t="hand", scene=scene, at=SPOT)
    await anne.next("hand")
    await gm.send(t="screen", seq=2)
    await anne.next("screening")
    with monkeypatch.context() as patch:
        patch.setattr(listen_notify, "send", lambda *_: None)
        await anne.next("hand", where=lambda hand: hand["at"] is None)
        assert present(anne.received("presence")[-1]) == {"Anne"}
        assert anne.received("screening")[-1]["seq"] is None
    assert (await anne.next("screening"))["seq"] == 2
    assert present(anne.received("presence")[-1]) == {"Anne", "GM"}


@pytest.mark.rule(13)
async def test_cursors_rulers_pings_and_a_drag_too_large_for_one_notice_cross(pair, monkeypatch):
    east, west = await pair()
    gm, anne, scene, _ = await table(east, west)
    builder, token = await east.client(east.gm), {"scene": scene, "name": "Rat", "x": 1, "y": 1}
    made = [builder.command("token.create", token) for _ in range(MAX_TOKENS // 5)]
    ids = [ack.result["id"] for ack in await asyncio.gather(*made)]
    await anne.send(t="ping", scene=scene, at=SPOT)
    assert (await gm.next("ping"))["seat"] == anne.snapshot["seat"]
    monkeypatch.setattr(listen_notify, "_MAX_FRAGMENT_BYTES", 100)
    drag = [{"id": id, "x": n / 7, "y": 2.0} for n, id in enumerate(ids)]
    await gm.send(t="hand", scene=scene, at=SPOT, drag=drag, ruler=[SPOT, SPOT])
    hand = await anne.next("hand")
    assert (hand["at"], hand["drag"], hand["ruler"]) == (SPOT, drag, [SPOT, SPOT])


async def test_a_notice_may_be_many_times_what_postgresql_takes(storage):
    heard, sent = [], secrets.token_bytes(50_000)
    listener = listen_notify.NoticeListener(
        storage.database,
        ["big"],
        lambda: heard.append("ready"),
        lambda *notice: heard.append(notice),
    )
    listener.start()
    try:
        await eventually(lambda: heard)
        with storage.database.autocommit() as session:
            listen_notify.send(session, {"big": sent})
        await eventually(lambda: len(heard) == 2)
    finally:
        listener.stop()
        listener.join()
    assert heard[1] == ("big", sent)


@pytest.mark.rule(10, 13)
async def test_a_drag_that_overtakes_the_hiding_of_its_token_shows_nothing(pair, monkeypatch):
    east, west = await pair(heartbeat_interval=3600)
    gm, anne, scene, orc = await table(east, west)
    monkeypatch.setattr(west.context.worlds, "on_world_changed", lambda *_: None)
    await gm.command("token.update", {"id": orc, "hidden": True})
    await gm.send(t="hand", scene=scene, at=SPOT, drag=[SPOT | {"id": orc}])
    await gm.send(t="ping", scene=scene, at=SPOT)
    await anne.next("ping")
    assert (anne.view["tokens"], anne.received("hand")) == ({}, [])


@pytest.mark.rule(10, 13)
async def test_a_drag_of_a_hidden_token_that_comes_after_its_reveal_shows_nothing(pair):
    east, west = await pair()
    gm, anne, scene, orc = await table(east, west)
    hidden = (await gm.command("token.update", {"id": orc, "hidden": True}))["seq"]
    await gm.command("token.update", {"id": orc, "hidden": False})
    await eventually(lambda: west.context.worlds.loaded[east.world].replica.state.seq > hidden)
    hand = Hand(scene=scene, drag=[Move(id=orc, **SPOT)])
    late = GestureMessage(
        world_version=WorldVersion(east.world, hidden, 0), seat=gm.snapshot["seat"], gesture=hand
    )
    west.context.worlds.on_message("east", late)
    await gm.send(t="ping", scene=scene, at=SPOT)
    await anne.next("ping")
    assert anne.received("hand") == []


@pytest.mark.rule(28)
async def test_a_screening_reaches_other_nodes_where_another_gm_can_take_it_over(pair):
    east, west = await pair()
    gm, anne, scene, _ = await table(east, west)
    secret = {"scene": scene, "name": "SECRET", "x": 3, "y": 3, "hidden": True}
    await gm.command("token.create", secret)
    await gm.send(t="screen", seq=2)
    view = (await anne.next("screening"))["view"]
    assert view["tokens"] == {}
    await gm.send(t="screen", seq=4)
    apply(view, (await anne.next("screening"))["ops"])
    assert [token["name"] for token in view["tokens"].values()] == ["Orc"]

    other = await west.wire(east.seat("gm"))
    assert (await other.next("screening"))["seq"] == 4
    await other.send(t="screen", seq=2)
    assert (await gm.next("screening"))["seat"] == other.snapshot["seat"]
    await other.connection.close()
    for wire in (gm, anne):
        await wire.next("screening", where=lambda shown: shown["seq"] is None)


@pytest.mark.rule(3, 16)
async def test_an_erasure_a_revocation_and_a_deletion_are_felt_on_other_nodes(pair):
    east, west = await pair(heartbeat_interval=3600)
    gm, anne, _, _ = await table(east, west)
    stays = await west.wire(east.gm)
    assert "Orc" in stored(east)
    await east.call(east.gm, "POST", "/api/erasures", json={"name": "Orc"})
    assert "Orc" not in stored(east)
    await anne.next("snapshot")
    assert b"Orc" not in anne.frames[-1]
    assert anne.view["tokens"]

    await east.call(east.gm, "DELETE", f"/api/seats/{anne.snapshot['seat']}")
    await gm.command("chat.send", {"text": "LATER"})
    assert ((await anne.next("refused"))["code"], await anne.closed()) == ("link_invalid", 4403)
    assert not any(b"LATER" in frame for frame in anne.frames)

    await east.call(east.host, "DELETE", f"/api/worlds/{east.world}")
    assert (await stays.next("refused"))["code"] == "world_deleted"


@pytest.mark.rule(16)
async def test_entries_and_revocations_are_polled_for_when_notices_are_lost(pair, monkeypatch):
    east, west = await pair(min_poll_interval=0.02)
    gm, anne, _, _ = await table(east, west)
    monkeypatch.setattr(listen_notify, "send", lambda *_: None)
    seq = (await gm.command("chat.send", {"text": "hello"}))["seq"]
    assert (await anne.next("delta"))["seq"] == seq
    await east.call(east.gm, "DELETE", f"/api/seats/{anne.snapshot['seat']}")
    assert await anne.closed() == 4403


async def test_a_node_that_listens_again_reads_what_it_missed(pair, postgres, monkeypatch):
    east, west = await pair(heartbeat_interval=3600)
    gm, anne, _, _ = await table(east, west)
    with monkeypatch.context() as patch:
        patch.setattr(listen_notify, "send", lambda *_: None)
        seq = (await gm.command("chat.send", {"text": "hello"}))["seq"]
        postgres.ask(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
        assert (await anne.next("delta"))["seq"] == seq
