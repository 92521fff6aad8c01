"""Tests the journal on a real server: catching up, secrets, erasure and table files."""

import json

import pytest

from tests.support.servers.in_process import create_scene_with_token
from tests.support.verification.erasure import passes_verification, tables_containing


@pytest.fixture
async def server(serve):
    return await serve(snapshot_every=3)


async def erase(server, **what):
    await server.context.worlds.loaded[server.world].drain()
    (await server.call(server.gm, "POST", "/api/erasures", json=what)).raise_for_status()


async def test_a_player_cut_off_while_a_handout_is_shared_catches_up_with_a_fresh_login(server):
    gm, token = await server.client(server.gm), server.seat("player", "Anne")
    letter = {"name": "Letter", "text": "Come. [gm]Forged.[/gm]", "picture": await server.upload()}
    note = (await gm.command("note.create", letter)).result
    away = await server.wire(token)
    assert away.view["notes"] == {}
    away.connection.transport.abort()

    await gm.command("note.update", note | {"seats": [away.snapshot["seat"]]})
    await gm.command("note.show", note)
    back = await server.open_socket()
    back.view = away.view
    await back.send(t="hello", protocol=1, token=token, since=away.snapshot["seq"])
    assert (await back.next("snapshot", "delta"))["t"] == "delta"
    assert back.view == await server.fresh_view(token)
    handout = back.view["notes"][note["id"]]
    assert (handout["picture"], handout["shown"]) == (letter["picture"], server.log()[-1].time)
    assert b"Forged" not in b"".join(away.frames + back.frames)


async def test_a_secret_reaches_a_player_through_no_replay_or_history(server):
    gm, anne = await server.client(server.gm), await server.client(server.seat("player", "Anne"))
    await gm.command("note.create", {"name": "Forged papers"})
    text = "Come. [gm]Forged.[/gm]"
    await gm.command("note.create", {"name": "Letter", "text": text, "everyone": True})
    await gm.command("table.create", {"name": "Forged coins", "rows": [{"text": "Forged"}]})
    told = [await anne.replay(seq) for seq in range(gm.seq + 1)]
    told = json.dumps([told, (await anne.query("history.entries")).result])
    assert "Come." in told
    assert "Forged" not in told


async def test_erasure_reaches_the_journal_the_map_and_the_hotbar(server):
    gm, portrait = await server.client(server.gm), await server.upload()
    scene, _ = await create_scene_with_token(gm)
    place, name = {"scene": scene, "x": 1, "y": 1}, "zephyrine"
    filed = {"name": name, "folder": name}
    text = f"{name} [gm]{name}[/gm] _{name}_"
    await gm.command("note.create", filed | {"text": text, "picture": portrait})
    await gm.command("pin.create", place | {"name": name})
    table = await gm.command("table.create", filed | {"rows": [{"text": f"[[1d4[{name}]]]"}]})
    await gm.command("table.roll", table.result)
    words = {"scene": scene, "figure": "text", "points": [{"x": 1, "y": 1}], "text": name}
    await gm.command("drawing.create", words)
    await gm.command("hotbar.set", {"place": 1, "label": name, "text": name})
    saved = {"action": "roll", "item_name": name}
    await gm.command("hotbar.set", {"place": 2, "label": "Roll", "saved": saved})
    assert tables_containing(server.storage, name)

    await erase(server, name=name)
    await erase(server, picture=portrait)
    assert (
        tables_containing(server.storage, name)
        == tables_containing(server.storage, portrait)
        == set()
    )
    (note,) = (await server.fresh_view(server.gm))["notes"].values()
    assert (note["text"], note["picture"]) == ("… [gm]…[/gm] _…_", None)
    assert passes_verification(server.storage, server.world)


async def test_erasing_a_name_that_spells_a_marker_or_a_function_breaks_nothing(server):
    gm = await server.client(server.gm)
    await gm.command("note.create", {"name": "Inn", "text": "MJ [mj]Trap[/mj]", "everyone": True})
    table = await gm.command("table.create", {"name": "Max", "rows": [{"text": "[[max(1,2)]]"}]})
    await erase(server, name="MJ")
    await erase(server, name="Max")
    wire = await server.wire(server.gm)
    assert [note["text"] for note in wire.view["notes"].values()] == ["… [mj]Trap[/mj]"]
    assert "Trap" not in str(await server.fresh_view(server.seat("spectator")))
    assert (await wire.command("table.roll", table.result))["t"] == "ack"


async def test_only_a_gm_has_a_file_read_as_rows(server):
    tokens = server.gm, server.seat("player", "Anne")
    read, denied = [
        (await server.call(token, "POST", "/api/tables/rows", content=b"1-6;\xc9t\xe9")).json()
        for token in tokens
    ]
    assert read["rows"] == [{"text": "Été", "range": "1–6", "weight": 6}]
    assert denied["code"] == "gm_only"


async def test_a_question_about_a_file_is_answered_in_the_address(server):
    async def read(query=""):
        content = b"Weather\n3;Rain\n1;Sun"
        answer = await server.call(server.gm, "POST", f"/api/tables/rows{query}", content=content)
        return answer.json()

    asked = await read()
    assert [(q["code"], q["at"]) for q in asked["questions"]] == [("column", 1), ("line", 1)]
    assert (asked["rows"], asked["separator"], asked["columns"]) == ([], ";", [None, "text"])
    assert len((await read("?columns=,text&skip=1"))["questions"]) == 1
    answered = await read("?separator=%3B&columns=weight,text&skip=1")
    assert [(row["weight"], row["text"]) for row in answered["rows"]] == [(3, "Rain"), (1, "Sun")]
    assert (await read("?columns=odds,text"))["code"] == "argument_choice"
    assert (await read("?separator=commas"))["code"] == "argument_invalid"
