"""Tests history queries and replays over real sockets and a real store."""

import copy
import random
import threading
from contextlib import suppress
from dataclasses import replace

import pytest
from sqlmodel import delete, select

from tabard.dice import ScriptedDice
from tabard.history.reader import HistoryReader
from tabard.store import seats
from tabard.store.sql.tables import SnapshotRow
from tabard_protocol import Refusal, apply
from tests.support.random_commands.generator import random_command
from tests.support.servers.in_process import create_scene_with_token, eventually, run_server
from tests.support.worlds.in_memory import raises_refusal


def xs(view):
    return [token["x"] for token in view["tokens"].values()]


@pytest.mark.rule(25)
@pytest.mark.parametrize("seed", range(2))
async def test_a_replay_at_each_seq_is_what_that_audience_saw_live(storage, seed):
    rng = random.Random(seed)
    async with run_server(storage, snapshot_every=17) as server:
        tokens = [server.gm, *map(server.seat, ("player", "player", "spectator"))]
        with storage.database.reading() as session:
            seated = [seats.admit(session, token).seat for token in tokens]
        clients = [await server.client(token) for token in tokens]
        live = {0: [copy.deepcopy(client.view) for client in clients]}
        while len(live) < 90:
            seat, name, args = random_command(rng, clients[0].view, seated)
            with suppress(Refusal):
                if name != "history.withhold":
                    seq = (await clients[seated.index(seat)].command(name, args)).seq
                    live[seq] = [await server.fresh_view(token) for token in tokens]
    async with run_server(storage) as server:
        clients = [await server.client(token) for token in tokens]
        for seq in rng.sample(sorted(live), len(live)):
            assert [await client.replay(seq) for client in clients] == live[seq]
            through = seq % len(seated)
            own, theirs = live[seq][0], copy.deepcopy(live[seq][through])
            for private in ("messages", "bookmarks", "hotbar"):
                theirs[private] = {
                    i: record for i, record in theirs[private].items() if i in own[private]
                }
            assert await clients[0].replay(seq, seated[through].id) == theirs


@pytest.fixture
def criticals(storage):
    storage.environment = replace(storage.environment, dice=ScriptedDice([20, 20]))


@pytest.mark.rule(25)
async def test_a_gm_gets_nothing_through_other_eyes_that_is_kept_from_them(criticals, server):
    gm, other = await server.wire(server.gm), await server.client(server.seat("gm"))
    anne, _ = [await server.client(server.seat("player", name)) for name in ("Anne", "Bob")]
    await other.command("chat.send", {"text": "/sr 1d20 # PRIVATE"})
    await other.command("chat.send", {"text": "/w Anne PRIVATE"})
    for text in ("/w Bob PRIVATE", "/sr 1d20 # PRIVATE", "/w gm Ours", "Hello"):
        await anne.command("chat.send", {"text": text})
    await anne.command("bookmark.create", {"name": "PRIVATE"})
    last = await anne.command("hotbar.set", {"place": 1, "label": "PRIVATE", "text": "/r 1d6"})
    assert str(await anne.replay(last.seq)).count("PRIVATE") >= 5
    assert "critical" in str(await anne.query("history.timeline"))
    for seat in (other.seat, anne.seat):
        for name, args in (
            ("history.entries", {}),
            ("history.steps", {"after": 0}),
            ("history.timeline", {}),
            ("history.entries", {"text": "private"}),
        ):
            await gm.send(t="query", id="q", name=name, args=args | {"as": seat})
            answer = await gm.next("ack")
        assert answer["result"]["entries"] == []
        await gm.send(t="replay", seq=last.seq, **{"as": seat})
        view = (await gm.next("replay"))["view"]
        assert [message["text"] for message in view["messages"].values()] == ["Ours", "Hello"]
    assert b"PRIVATE" not in b"".join(gm.frames)
    assert b"critical" not in b"".join(gm.frames)


@pytest.mark.rule(25)
async def test_a_replay_changes_nothing_in_the_live_stream(server):
    gm, anne = await server.client(server.gm), await server.wire(server.seat("player"))
    _, orc = await create_scene_with_token(gm)
    await gm.command("token.move", {"id": orc, "x": 2, "y": 2})
    await anne.send(t="replay", seq=3)
    past = await anne.next("replay")
    assert (past["seq"], xs(past["view"]), xs(anne.view)) == (3, [1.5], [2])
    await gm.command("token.move", {"id": orc, "x": 3, "y": 3})
    assert (await anne.next("delta"))["ops"] == [["patch", "tokens", orc, {"x": 3, "y": 3}]]
    assert len(server.log()) == 5


@pytest.mark.rule(25)
async def test_only_a_gm_looks_through_other_eyes_and_nobody_into_the_future(server):
    gm, anne = await server.client(server.gm), await server.client(server.seat("player"))
    with raises_refusal("gm_only"):
        await anne.replay(0, gm.seat)
    with raises_refusal("gm_only"):
        await anne.query("history.entries", {"as": gm.seat})
    with raises_refusal("seat_not_found"):
        await gm.replay(0, "nobody")
    with raises_refusal("entry_not_found", seq=1):
        await gm.replay(1)


async def test_an_edited_token_deleted_long_ago_comes_back_after_a_restart(storage):
    """Scenario 7."""
    async with run_server(storage, snapshot_every=5) as first:
        gm = await first.client(first.gm)
        _, orc = await create_scene_with_token(gm)
        await gm.command("token.update", {"id": orc, "name": "Grok", "conditions": ["prone"]})
        edited = gm.view["tokens"][orc]
        deleted = (await gm.command("token.delete", {"id": orc})).seq
        for number in range(120):
            await gm.command("chat.send", {"text": str(number)})
        await gm.command("history.undo", {"seq": deleted + 1})
        await gm.command("history.undo")
    async with run_server(storage) as second:
        gm = await second.client(first.gm)
        await gm.command("history.redo")
        assert not any(message["retracted"] for message in gm.view["messages"].values())
        older = (await gm.query("chat.older", {"before": deleted + 3})).result["messages"]
        assert [(message["text"], message["retracted"]) for message in older] == [
            ("0", True),
            ("1", False),
        ]
        with raises_refusal("undo_done"):
            await gm.command("history.undo", {"seq": deleted + 1})
        await gm.command("history.undo", {"seq": deleted})
        assert gm.view["tokens"] == {orc: edited}


@pytest.mark.rule(8)
async def test_an_undo_sent_right_behind_its_action_undoes_that_action_once(server):
    gm, wire = await server.client(server.gm), await server.wire(server.gm)
    _, orc = await create_scene_with_token(gm)
    for x in (2, 3):
        await wire.send(
            t="command", id=f"m{x}", name="token.move", args={"id": orc, "x": x, "y": 0}
        )
    for _ in range(2):
        await wire.send(t="command", id="u", name="history.undo", args={})
    await wire.command("chat.send", {"text": "Done"})
    assert (xs(wire.view), len(server.log())) == ([2], 7)


async def test_opening_a_world_puts_back_the_snapshots_that_it_lacks(storage, monkeypatch):
    monkeypatch.setattr("tabard.store.snapshots.INTERVAL_ENTRIES", 4)
    async with run_server(storage) as first:
        gm = await first.client(first.gm)
        for _ in range(10):
            await gm.command("chat.send", {"text": "Hello"})
    with storage.database.writing() as session:
        session.exec(delete(SnapshotRow))
    async with run_server(storage, snapshot_every=4) as second:
        await second.client(first.gm)
    with storage.database.reading() as session:
        assert sorted(session.exec(select(SnapshotRow.seq))) == [4, 8, 10]


@pytest.mark.rule(28)
async def test_a_screening_reaches_each_through_their_own_eyes_and_ends_with_its_gm(server):
    gm, host = await server.client(server.gm), await server.wire(server.gm)
    anne, crowd = [await server.wire(server.seat(role)) for role in ("player", "spectator")]
    hall, orc = await create_scene_with_token(gm)
    await gm.command(
        "token.create", {"scene": hall, "name": "SECRET", "x": 0, "y": 0, "hidden": True}
    )
    await gm.command("token.update", {"id": orc, "name": "SLIP"})
    await gm.command("token.update", {"id": orc, "name": "Orc"})
    await gm.command("token.move", {"id": orc, "x": 4, "y": 4})
    await gm.command("history.withhold", {"first": 5, "last": 5})
    await gm.command("token.move", {"id": orc, "x": 9, "y": 9})

    await host.send(t="screen", seq=5)
    shown = [(await wire.next("screening"))["view"] for wire in (anne, crowd)]
    assert [[token["name"] for token in view["tokens"].values()] for view in shown] == [["Orc"]] * 2
    await host.send(t="screen", seq=7)
    for wire, view in zip((anne, crowd), shown, strict=True):
        apply(view, (await wire.next("screening"))["ops"])
        assert (xs(view), xs(wire.view)) == ([4], [9])
    late = await server.wire(server.seat("spectator"))
    assert (await late.next("screening"))["view"] == shown[1]

    await anne.send(t="screen", seq=1)
    assert (await anne.next("refused"))["code"] == "gm_only"
    await host.connection.close()
    assert (await anne.next("screening"))["seq"] is None
    await eventually(lambda: len(server.log()) == 9)


@pytest.mark.rule(26, 28)
async def test_withholding_ends_a_screening_and_a_catch_up_from_inside_the_stretch(server):
    gm, host = await server.client(server.gm), await server.wire(server.gm)
    token = server.seat("player")
    anne = await server.wire(token)
    await create_scene_with_token(gm)
    await host.send(t="screen", seq=3)
    await anne.next("screening")
    await gm.command("history.withhold", {"first": 3, "last": 3})
    await anne.next("snapshot")
    await gm.command("chat.send", {"text": "On we go"})
    await anne.next("delta")
    assert len(anne.received("screening")) == 1
    for since, greeting in ((2, "delta"), (3, "snapshot")):
        back = await server.open_socket()
        await back.send(t="hello", protocol=1, token=token, since=since)
        assert (await back.next("snapshot", "delta"))["t"] == greeting


@pytest.mark.rule(12)
async def test_a_search_holds_up_neither_its_askers_commands_nor_a_seek(server, monkeypatch):
    release, entries = threading.Event(), HistoryReader.entries
    monkeypatch.setattr(HistoryReader, "entries", lambda *args: release.wait(20) and entries(*args))
    gm = await server.wire(server.gm)
    await gm.send(t="query", id="search", name="history.entries", args={})
    await gm.command("chat.send", {"text": "Go on"})
    await gm.send(t="replay", seq=1)
    await gm.next("replay")
    assert len(gm.received("ack")) == 1
    release.set()
    assert (await gm.next("ack"))["id"] == "search"


@pytest.mark.rule(9)
async def test_one_who_was_away_during_an_erasure_starts_again_from_a_snapshot(server):
    gm = await server.client(server.gm)
    said = await gm.command("chat.send", {"text": "My number"})
    await server.call(server.gm, "POST", "/api/erasures", json={"message": said.result["id"]})
    back = await server.open_socket()
    await back.send(t="hello", protocol=1, token=server.gm, since=said.seq)
    assert (await back.next("snapshot", "delta"))["t"] == "snapshot"
