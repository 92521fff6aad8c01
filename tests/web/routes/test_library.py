"""Tests the routes of the host's library."""

import pytest

from tabard.store import worlds
from tabard_protocol import Refusal

OGRE = {
    "system": "generic",
    "sheet": {
        "kind": "character",
        "name": "Ogre",
        "gm_notes": "Fears geese",
        "items": [{"kind": "resource", "name": "HP", "values": {"value": 7, "max": 30}}],
    },
}


@pytest.fixture
def ask(server):
    async def ask(method, path="", **body):
        response = await server.call(server.host, method, f"/api/library{path}", json=body)
        answer = response.json() if response.content else {}
        return answer.get("id") or answer.get("code") or answer

    return ask


async def test_no_link_but_the_hosts_reads_or_changes_the_library(server, ask):
    entry = await ask("POST", "/entries", content=OGRE)
    folder = await ask("POST", "/folders", name="Act 3")
    opened = await server.call(server.host, "POST", f"/api/worlds/{server.world}/open")
    before = await ask("GET")
    calls = [("GET", ""), ("POST", "/entries"), ("POST", "/folders")]
    calls += [(method, f"/entries/{entry}") for method in ("GET", "PATCH", "DELETE")]
    calls += [(method, f"/folders/{folder}") for method in ("PATCH", "DELETE")]
    for token in (server.gm, server.seat("player"), opened.json()["token"]):
        for method, path in (*calls, ("POST", f"/entries/{entry}/copies")):
            response = await server.call(token, method, f"/api/library{path}", json={"name": "X"})
            assert response.status_code == 401, (method, path)
    assert await ask("GET") == before


async def test_a_sheet_outlives_its_world_and_enters_another_under_its_new_name(server, ask):
    gm = await server.client(server.gm)
    made = (await gm.command("actor.import", OGRE)).result
    exported = await gm.query("actor.export", {"id": made["id"]})
    entry = await ask("POST", "/entries", content=exported.result)
    await ask("PATCH", f"/entries/{entry}", name="Ogre des neiges")
    await server.call(server.host, "DELETE", f"/api/worlds/{server.world}")
    with server.storage.database.writing() as session:
        alike, other = (worlds.create(session, "B", system) for system in ("generic", "etoiles"))
    kept = await ask("GET", f"/entries/{entry}")
    there = await server.client(server.seat("gm", world=alike))
    await there.command("actor.import", kept)
    (ogre,) = there.view["actors"].values()
    assert (ogre["name"], ogre["gm_notes"]) == ("Ogre des neiges", "Fears geese")
    assert ogre["items"][0]["values"] == {"value": 7, "max": 30}
    elsewhere = await server.client(server.seat("gm", world=other))
    with pytest.raises(Refusal, match="another rule system: generic"):
        await elsewhere.command("actor.import", kept)


async def test_the_listing_shelves_each_entry_and_names_its_system(server, ask):
    unit = {"system": "etoiles", "sheet": {"kind": "unit", "name": "Golems"}}
    item = {"system": "gone", "item": {"kind": "spell", "name": "Zap"}}
    for content in (OGRE, unit, item, {"name": "Moss", "picture": await server.upload()}):
        await ask("POST", "/entries", content=content)
    listed = {entry["name"]: entry for entry in (await ask("GET"))["entries"]}
    shelves = {name: entry["shelf"] for name, entry in listed.items()}
    assert shelves == {"Ogre": "actor", "Golems": "unit", "Zap": "item", "Moss": "picture"}
    assert listed["Ogre"]["system_name"]["fr"] == "Tout autre jeu"
    assert listed["Zap"]["system_name"] is None
    absent = {"name": "Lost", "picture": "0" * 64 + ".png"}
    assert await ask("POST", "/entries", content=absent) == "picture_not_found"


async def test_folders_nest_without_loops_and_a_deleted_one_loses_nothing(ask):
    top = await ask("POST", "/folders", name="Monsters")
    middle = await ask("POST", "/folders", name="Giants", folder=top)
    low = await ask("POST", "/folders", name="Cold", folder=middle)
    entry = await ask("POST", "/entries", content=OGRE, folder=middle)
    await ask("POST", f"/entries/{entry}/copies")
    assert await ask("PATCH", f"/folders/{top}", folder=low) == "library_folder_loop"
    await ask("PATCH", f"/folders/{middle}", name="Big ones")
    await ask("DELETE", f"/folders/{middle}")
    assert await ask("PATCH", f"/entries/{entry}", folder=middle) == "library_folder_not_found"
    await ask("PATCH", f"/entries/{entry}", folder=None)
    listing = await ask("GET")
    places = {listed["name"]: listed["folder"] for part in listing.values() for listed in part}
    assert places == {"Monsters": None, "Cold": top, "Ogre": None, "Ogre 2": top}


async def test_a_picture_stays_on_disk_until_neither_a_log_nor_the_library_names_it(server, ask):
    name, gm = await server.upload(), await server.client(server.gm)
    await gm.command("scene.create", {"name": "Moor", "width": 4, "height": 3, "picture": name})
    content = {"name": "Moor", "picture": name}
    await ask("DELETE", f"/entries/{await ask('POST', '/entries', content=content)}")
    assert name in server.storage.pictures
    first, second = [await ask("POST", "/entries", content=content) for _ in range(2)]
    erased = await server.call(server.gm, "POST", "/api/erasures", json={"picture": name})
    assert erased.json()["entries"] == 1
    await ask("DELETE", f"/entries/{first}")
    assert name in server.storage.pictures
    await ask("DELETE", f"/entries/{second}")
    assert name not in server.storage.pictures
