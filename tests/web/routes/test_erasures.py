"""Tests erasing messages, pictures and names on a running server."""

import asyncio
import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from tabard.cli import build_app
from tabard.store import seats, worlds
from tests.support.servers.in_process import create_scene_with_token
from tests.support.verification.erasure import passes_verification, tables_containing
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
async def server(serve):
    return await serve(snapshot_every=3)


async def erase(server, token=None, **what):
    await server.context.worlds.loaded[server.world].drain()
    return (await server.call(token or server.gm, "POST", "/api/erasures", json=what)).json()


async def all_that_is_told(server, gm):
    """Every replay, the list of entries and a recap."""
    told = [await gm.replay(seq) for seq in range(gm.seq + 1)]
    told.append((await gm.query("history.entries")).result)
    recap = await server.call(server.gm, "GET", "/api/recap", params={"as": gm.seat})
    return json.dumps([told, recap.raise_for_status().text], ensure_ascii=False).lower()


async def test_an_erased_roll_leaves_a_tombstone_that_its_player_still_cannot_undo(server):
    gm, token = await server.client(server.gm), server.seat("player", "Anne")
    anne, watching = await server.client(token), await server.wire(token)
    rolled = await anne.command("chat.send", {"text": "/sr 3d6 # Zephyrine"})
    await create_scene_with_token(gm)
    assert not gm.view["messages"]
    assert tables_containing(server.storage, "zephyrine") == {"messages", "files"}

    report = await erase(server, message=rolled.result["id"])
    assert report == {"entries": 1, "messages": 1, "seats": 0}
    (left,) = (await watching.next("snapshot"))["view"]["messages"].values()
    assert (left["erased"], left["text"], left["roll"], left["author"]) == (True, "", None, "Anne")
    entry = server.log()[0]
    assert (entry.args_hash, entry.faces, entry.result) == ("", (0,), {"id": left["id"]})
    assert tables_containing(server.storage, "zephyrine") == set()
    with raises_refusal("undo_rolled"):
        await anne.command("history.undo")
    await gm.command("history.undo", {"seq": rolled.seq})
    assert passes_verification(server.storage, server.world)


async def test_an_erased_card_goes_in_every_readers_version(server):
    gm = await server.client(server.gm)
    scene, orc = await create_scene_with_token(gm)
    spy = {"scene": scene, "name": "Spy", "x": 3, "y": 3, "hidden": True}
    tokens = [orc, (await gm.command("token.create", spy)).result["id"]]
    fight = {"scene": scene, "kind": "combat", "tokens": tokens}
    fight = await gm.command("encounter.create", fight)
    await gm.command("encounter.next", fight.result | {"turn": fight.seq})
    (card,) = server.log()[-1].messages
    assert card.versions
    await erase(server, message=card.body.id)
    (left,) = server.log()[-1].messages
    assert (left.versions, left.body.card, left.readers) == ((), None, card.readers)
    assert "orc" not in json.dumps((await server.fresh_view(server.gm))["messages"]).lower()


async def test_an_erased_picture_is_nowhere_in_the_past_and_undo_does_not_restore_it(server):
    gm = await server.client(server.gm)
    slip, meant = await server.upload(colour="red"), await server.upload(colour="blue")
    scene, orc = await create_scene_with_token(gm, picture=slip)
    await gm.command("scene.update", {"id": scene, "picture": slip})
    await gm.command("actor.create", {"kind": "character", "name": "Ogre", "picture": slip})
    replaced = await gm.command("token.update", {"id": orc, "picture": meant})
    listed = await server.call(server.gm, "GET", "/api/erasures/pictures")
    assert list(listed.json().items()) == [(meant, "Orc"), (slip, "Orc")]
    watching = await server.wire(server.seat("spectator"))
    assert {"entries", "snapshots"} <= tables_containing(server.storage, slip)

    assert await erase(server, picture=slip) == {"entries": 4, "messages": 0, "seats": 0}
    assert (await watching.next("snapshot"))["view"]["scenes"][scene]["picture"] is None
    assert tables_containing(server.storage, slip) == set()
    assert slip not in await all_that_is_told(server, gm)
    assert [picture in server.storage.pictures for picture in (slip, meant)] == [False, True]
    await gm.command("history.undo", {"seq": replaced.seq})
    assert gm.view["tokens"][orc]["picture"] is None
    assert passes_verification(server.storage, server.world)


async def test_a_picture_that_another_world_names_keeps_its_file(server):
    with server.storage.database.writing() as session:
        other = worlds.create(session, "Other", "generic")
    neighbour = await server.client(server.seat("gm", world=other))
    gm, shared = await server.client(server.gm), await server.upload(colour="red")
    _, theirs = await create_scene_with_token(neighbour, picture=shared)
    assert (await erase(server, picture=shared))["code"] == "erasure_picture_absent"
    await create_scene_with_token(gm, picture=shared)
    assert (await erase(server, picture=shared))["entries"] == 1
    assert shared in server.storage.pictures
    assert (await neighbour.replay(3))["tokens"][theirs]["picture"] == shared


async def test_an_erased_name_is_nowhere_and_the_game_goes_on(server):
    gm, token = await server.client(server.gm), server.seat("player", "Zéphyrine Roy")
    player = await server.client(token)
    with server.storage.database.writing() as session:
        seats.remove(session, server.world, seats.create(session, server.world, "gm", "zephyrine"))
        worlds.rename(session, server.world, "Chez Zephyrine")
    marked = {"conditions": ["Loves Zephyrine"], "timers": {"Loves Zephyrine": 2}}
    scene, orc = await create_scene_with_token(gm, name="ZEPHYRINE", owner=player.seat, **marked)
    saved = {"kind": "roll", "name": "zephyrine", "values": {"formula": "1d6[zephyrine]"}}
    sheet = {"kind": "character", "name": "Zephyrine", "notes": "zephyrine", "items": [saved]}
    await gm.command("actor.create", sheet)
    for text in (
        "/w Zephyrine hi",
        "/r 1d6[Ze\u0301phyrine] # zephyrine",
        "/ic [[1d4[zephyrine]]]",
    ):
        await gm.command("chat.send", {"text": text, "speaker": orc})
    await player.command("chat.send", {"text": "hello"})
    fight = {"scene": scene, "kind": "combat", "tokens": [orc]}
    fight = (await gm.command("encounter.create", fight)).result
    await gm.command("combatants.update", {"ids": [*gm.view["combatants"]], "group": "zephyrine"})
    await gm.command("encounter.roll", fight)
    await gm.command("encounter.next", fight | {"turn": gm.view["encounters"][fight["id"]]["turn"]})
    renamed = await gm.command("token.update", {"id": orc, "name": "Bob"})
    watching = await server.wire(token)
    assert "phyrine" in await all_that_is_told(server, gm)

    assert (await erase(server, name="Zephyrine"))["seats"] == 2
    await watching.next("snapshot")
    assert b"phyrine" not in watching.frames[-1].lower()
    assert [combatant["current"] for combatant in watching.view["combatants"].values()] == [True]
    assert tables_containing(server.storage, "phyrine") == set()
    assert "phyrine" not in await all_that_is_told(server, gm)
    await gm.command("history.undo", {"seq": renamed.seq})
    left = gm.view["tokens"][orc]
    assert (left["name"], left["conditions"], [*left["timers"]]) == ("…", ["Loves …"], ["Loves …"])
    await player.command("chat.send", {"text": "still here"})
    assert server.log()[-1].messages[0].body.author == "… Roy"
    assert passes_verification(server.storage, server.world)


async def test_erasing_from_the_command_line_reaches_a_running_table(server, tmp_path):
    gm = await server.wire(server.gm)
    await gm.command("chat.send", {"text": "Hello Zephyrine"})
    args = ["erase", "Test", "--name", "zephyrine", "--data", str(tmp_path / "data"), "--json"]
    unconfirmed = await asyncio.to_thread(CliRunner().invoke, build_app(), args)
    assert (unconfirmed.exit_code, "--yes" in unconfirmed.output) == (1, True)
    done = await asyncio.to_thread(CliRunner().invoke, build_app(), [*args, "--yes"])
    assert json.loads(done.stdout) == {"entries": 1, "messages": 1, "seats": 0}
    await gm.next("snapshot")
    assert [message["text"] for message in gm.view["messages"].values()] == ["Hello …"]
    assert tables_containing(server.storage, "zephyrine") == set()


async def test_an_erasure_that_is_refused_changes_nothing(server):
    gm = await server.client(server.gm)
    await gm.command("chat.send", {"text": "Hello Anne"})
    player, spectator, before = server.seat("player"), server.seat("spectator"), server.log()
    for token, what, code in [
        (player, {"name": "Anne"}, "gm_only"),
        (spectator, {"name": "Anne"}, "read_only"),
        (server.gm, {}, "erasure_unclear"),
        (server.gm, {"name": "Anne", "message": "x"}, "erasure_unclear"),
        (server.gm, {"message": "nope"}, "message_not_found"),
        (server.gm, {"picture": "../tabard.sqlite"}, "erasure_picture_absent"),
        (server.gm, {"name": "A"}, "erasure_name_short"),
    ]:
        assert (await erase(server, token, **what))["code"] == code
    assert (await server.call(player, "GET", "/api/erasures/pictures")).status_code == 403
    assert server.log() == before
    assert server.context.worlds.loaded[server.world].replica.roster.edition == 0


async def test_a_later_archive_holds_nothing_that_was_erased(server):
    gm, face = await server.client(server.gm), await server.upload(colour="red")
    server.seat("player", "Zephyrine")
    await create_scene_with_token(gm, name="Zephyrine", picture=face)
    said = await gm.command("chat.send", {"text": "My number is 555"})

    async def found():
        sent = await server.call(server.host, "GET", f"/api/worlds/{server.world}/archive")
        with ZipFile(BytesIO(sent.content)) as archive:
            whole = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
        return [text.encode() in whole for text in ("Zephyrine", face, "number is 555")]

    assert await found() == [True] * 3
    for what in ({"name": "Zephyrine"}, {"picture": face}, {"message": said.result["id"]}):
        await erase(server, **what)
    assert await found() == [False] * 3


async def test_a_preview_counts_what_an_erasure_then_rewrites_and_changes_nothing(server):
    gm = await server.client(server.gm)
    server.seat("player", "Rose")
    await create_scene_with_token(gm, name="Rose")
    await gm.command("chat.send", {"text": "A rose"})
    before, counted = server.log(), {"entries": 2, "messages": 1, "seats": 1}
    assert await erase(server, name="Rose", preview=True) == counted
    assert server.log() == before
    assert await erase(server, name="Rose") == counted


@pytest.mark.both_stores
async def test_a_name_is_erased_from_what_the_gm_cannot_read_and_no_answer_tells_of_it(server):
    gm = await server.client(server.gm)
    server.seat("player", "Bob")
    anne = await server.client(server.seat("player", "Anne"))
    for text in ("/w Bob Poison the duke", "/sr 1d20 # Poison", "/w gm The duke?"):
        await anne.command("chat.send", {"text": text})
    await anne.command("bookmark.create", {"name": "Poison"})
    await anne.command("hotbar.set", {"place": 1, "label": "Plot", "text": "/w Bob Poison"})
    await gm.command("bookmark.create", {"name": "The duke"})

    async def answers(name):
        roster = server.context.worlds.loaded[server.world].replica.roster
        edition = roster.edition
        told = [await erase(server, name=name, preview=preview) for preview in (True, False)]
        roster = server.context.worlds.loaded[server.world].replica.roster
        return told, roster.edition - edition

    nothing = {"entries": 0, "messages": 0, "seats": 0}
    assert await answers("Dagger") == await answers("Poison") == ([nothing] * 2, 1)
    assert await answers("duke") == ([{"entries": 2, "messages": 1, "seats": 0}] * 2, 1)
    assert [word in repr(server.log()) for word in ("Poison", "duke", "… the …")] == [0, 0, 1]
