"""Tests importing and exporting characters as files over HTTP."""

import json

import pytest

from tabard.demo.builder import create_demo
from tabard.store import worlds
from tabard.systems.registry import find
from tests.support.samples.pictures_and_maps import json_bytes, picture

ZOE = {
    "format": "tabard-character",
    "version": 1,
    "system": "starwars",
    "kind": "character",
    "name": "Zoé",
    "items": [
        {"kind": "weapon", "name": "Blaster", "values": {"skill": "#3"}},
        {"kind": "skill", "name": "Tir"},
        {"kind": "skill", "name": "Tir", "key": "#3", "values": {"mastery": 2}},
    ],
}


@pytest.fixture
async def server(serve):
    return await serve(system="starwars")


async def send(server, token, document):
    content = document if isinstance(document, bytes) else json_bytes(document)
    return (await server.call(token, "POST", "/api/characters", content=content)).json()


async def fetch(server, token, id):
    return await server.call(token, "GET", f"/api/characters/{id}")


@pytest.mark.parametrize("system", ["etoiles", "starwars", "polaris", "systotem", "empire"])
async def test_every_sheet_of_a_played_demo_arrives_in_another_world_as_it_left(server, system):
    demo = create_demo(server.storage, "fr", "Demo", system, find(system).demos[0].key)
    with server.storage.database.writing() as session:
        empty = worlds.create(session, "Empty", system)
    here, there = (server.seat("gm", world=world) for world in (demo, empty))
    actors = (await server.fresh_view(here))["actors"]
    assert len(actors) > 2
    for id in actors:
        file = (await fetch(server, here, id)).content
        assert not [other for other in actors if other.encode() in file]
        arrived = await send(server, there, file)
        assert (await fetch(server, there, arrived["id"])).content == file


async def test_a_players_files_are_read_apart_and_then_imported_in_one_entry(server):
    token = server.seat("player")
    player, commands = await server.client(token), []
    for name in "Zoé", "Yan":
        content = json_bytes(ZOE | {"name": name})
        read = await server.call(token, "POST", "/api/characters?defer=1", content=content)
        commands.append({"name": "actor.import", "args": read.json()})
    assert (await player.command("batch", {"commands": commands})).seq == 1
    assert sorted(actor["name"] for actor in player.view["actors"].values()) == ["Yan", "Zoé"]
    await player.command("history.undo", {})
    assert player.view["actors"] == {}


async def test_an_import_is_one_entry_that_ties_lines_together_and_undoes_whole(server):
    gm = await server.client(server.gm)
    report = await send(server, server.gm, ZOE)
    blaster, _, second = (await server.fresh_view(server.gm))["actors"][report["id"]]["items"]
    assert (blaster["values"]["skill"], second["values"]["mastery"]) == (second["id"], 2)
    assert len(server.log()) == 1
    await gm.command("history.undo", {"seq": report["seq"]})
    assert gm.view["actors"] == {}


async def test_a_line_that_travels_alone_finds_the_skill_of_the_same_name(server):
    gm = await server.client(server.gm)
    zoe = (await send(server, server.gm, ZOE))["id"]
    blaster = (await server.fresh_view(server.gm))["actors"][zoe]["items"][0]
    line = await gm.query("item.export", {"actor": zoe, "id": blaster["id"]})
    for skill, tied in (("TIR", True), ("Cuisine", False)):
        sheet = {"kind": "character", "name": "Max", "items": [{"kind": "skill", "name": skill}]}
        made = (await gm.command("actor.create", sheet)).result
        await gm.command("item.import", line.result | {"actor": made["id"]})
        weapon = gm.view["actors"][made["id"]]["items"][1]
        assert weapon["values"]["skill"] == (made["items"][0] if tied else None)


async def test_a_player_exports_what_they_read_with_its_portrait_and_without_gm_notes(server):
    gm, anne = await server.client(server.gm), server.seat("player")
    sent = await server.call(server.gm, "POST", "/api/pictures", content=picture())
    sheet = {"kind": "character", "gm_notes": "A spy", "picture": sent.json()["picture"]}
    shared, secret = [
        (await gm.command("actor.create", sheet | {"name": 'A/"é"', "sharing": how})).result["id"]
        for how in ("all", "owner")
    ]
    assert (await fetch(server, server.gm, shared)).json()["gm_notes"] == "A spy"
    file = await fetch(server, anne, shared)
    assert "spy" not in file.text
    assert file.headers["content-disposition"].endswith("''A__%C3%A9_.json")
    assert (await fetch(server, anne, secret)).json() == (await fetch(server, anne, "no")).json()
    assert (await fetch(server, server.seat("spectator"), shared)).status_code == 403
    server.storage.pictures.remove(sheet["picture"])
    await send(server, anne, file.content)
    assert server.storage.pictures.path(sheet["picture"]).read_bytes() == picture()


async def test_a_player_owns_what_they_import_but_sets_nothing_that_only_a_gm_may(server):
    anne = await server.wire(token := server.seat("player"))
    edited = ZOE | {"values": {"personality_points": 9000}, "gm_notes": "Trust her"}
    report = await send(server, token, edited)
    assert report["reset"] == ["field.personality_points", "field.mastery"]
    zoe = (await server.fresh_view(server.gm))["actors"][report["id"]]
    assert (zoe["owner"], zoe["gm_notes"]) == (anne.snapshot["seat"], "")
    assert (zoe["values"]["personality_points"], zoe["items"][2]["values"]["mastery"]) == (0, 0)


async def test_a_player_imports_no_kind_of_sheet_that_they_could_not_create(serve):
    server, unit = await serve(system="etoiles"), {"system": "etoiles", "kind": "unit", "items": []}
    assert (await send(server, server.seat("player"), ZOE | unit))["code"] == "character_for_gm"


async def test_a_file_reads_the_same_however_an_editor_saved_it(server):
    text = json.dumps(ZOE, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    files = set()
    for content in (json_bytes(ZOE), *map(text.encode, ("utf-8-sig", "utf-16", "cp1252"))):
        report = await send(server, server.gm, content)
        files.add((await fetch(server, server.gm, report["id"])).text)
    assert [json.loads(file)["name"] for file in files] == ["Zoé"]


async def test_a_bad_file_is_refused_with_its_cause_and_leaves_no_entry(server):
    def line(**fields):
        return ZOE | {"items": [{"kind": "skill", "name": "Tir"} | fields]}

    causes = [
        (b"", "The file is empty"),
        (picture(), "not a character"),
        ({"format": 0.3}, "not a character"),
        (b"// Mine\n" + json_bytes(ZOE), "invalid JSON at line 1, column 1"),
        (json_bytes(ZOE)[:-9], "invalid JSON at line 1"),
        (
            json.dumps(ZOE, ensure_ascii=False).encode().replace("é".encode(), b"\x81"),
            "Save it again as UTF-8",
        ),
        (ZOE | {"version": 2, "name": {}}, "newer Tabard"),
        (ZOE | {"system_version": 999}, "newer rules"),
        (ZOE | {"system": "etoiles"}, "another rule system: etoiles"),
        (ZOE | {"kind": "dragon"}, "must be one of character"),
        (ZOE | {"name": " "}, "“name” cannot be empty"),
        (ZOE | {"notes": "\ud800"}, "“notes” is not in a valid form"),
        (ZOE | {"size": 1e9}, "“size” must be at most"),
        (ZOE | {"values": {"personality_points": 10**40}}, "“personality_points”"),
        (ZOE | {"values": {"personality_points": -1}}, "must be at least 0"),
        (ZOE | {"values": {"charm": 1}}, "“charm” is not a known"),
        (ZOE | {"portrait": "data:image/png;base64,é"}, "picture is cut short or damaged"),
        (line(values={"mastery": 6}), "In “Tir”: “mastery” must be one of"),
        (line(kind="spell"), "no place for a line such as “Tir”"),
    ]
    for document, cause in causes:
        assert cause in (await send(server, server.gm, document))["message"]
    assert server.log() == []
