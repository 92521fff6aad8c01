"""Tests importing, exporting and tiling maps over HTTP."""

import asyncio
import io
import shutil

import pytest
from PIL import Image

from tabard.formats.maps import read_map
from tabard.formats.pictures import read_picture
from tests.support.samples.foundry_scenes import cellar
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.servers.in_process import TIMEOUT_SECONDS, eventually


async def get(server, path):
    return await server.call("none", "GET", f"/pictures/{path}")


def size(response):
    return Image.open(io.BytesIO(response.content)).size


async def finished(server, name):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            if (tiling := (await get(server, f"{name}/tiles")).json())["finest"] == 0:
                return tiling
            await asyncio.sleep(0.05)


def cache(server, name):
    return server.storage.pictures.path(name).parents[1] / "tiles" / name


async def test_a_large_upload_is_tiled_unasked_again_when_lost_and_erased_with_its_picture(server):
    sent = await server.call(server.gm, "POST", "/api/maps", content=picture(4200, 100))
    gm = await server.client(server.gm)
    name = gm.view["scenes"][sent.json()["scene"]]["picture"]
    folder = cache(server, name)
    await eventually((folder / "0-8-0").exists)
    assert await finished(server, name) == {
        "width": 4200,
        "height": 100,
        "tile": 512,
        "overlap": 2,
        "levels": 2,
        "finest": 0,
        "share": 1,
    }
    shutil.rmtree(folder)
    tile = await get(server, f"{name}/tiles/0-8-0")
    assert (size(tile), "immutable" in tile.headers["cache-control"]) == ((106, 100), True)
    for absent in ("tiles/0-9-0", "tiles/2-0-0", "tiles/preview-768", "previews/100"):
        assert (await get(server, f"{name}/{absent}")).status_code == 404

    erased = await server.call(server.gm, "POST", "/api/erasures", json={"picture": name})
    assert erased.is_success
    await eventually(lambda: not folder.exists())
    for path in ("tiles", "tiles/0-0-0", "previews/768"):
        assert (await get(server, f"{name}/{path}")).status_code == 404


async def test_a_restored_picture_is_tiled_when_first_asked_for_and_says_how_far_it_is(server):
    server.storage.pictures.add(large := read_picture(picture(100, 4200)))
    first = (await get(server, f"{large.name}/tiles")).json()
    assert (first["finest"], first["share"]) == (2, 0)
    assert size(await get(server, f"{large.name}/previews/2048")) == (49, 2048)
    assert (await finished(server, large.name))["share"] == 1


async def test_a_preview_is_the_picture_itself_when_that_is_small_enough(server):
    server.storage.pictures.add(small := read_picture(picture(1000, 500)))
    assert (await get(server, f"{small.name}/previews/2048")).content == small.data
    assert size(await get(server, f"{small.name}/previews/768")) == (768, 384)
    assert (await get(server, f"{small.name}/tiles")).json()["levels"] == 0


async def test_a_picture_damaged_on_disk_is_refused_rather_than_awaited(server, caplog):
    server.storage.pictures.add(large := read_picture(picture(4200, 100)))
    server.storage.pictures.path(large.name).write_bytes(large.data[:200])
    for path in ("previews/768", "tiles"):
        assert (await get(server, f"{large.name}/{path}")).json()["code"] == "picture_uncut"
    assert "truncated" in caplog.text
    caplog.clear()


async def test_only_a_gm_exports_a_scene_and_its_name_stays_text(server):
    filename = {"filename": 'Tour "d’Éloi";.uvtt'}
    sent = await server.call(
        server.gm, "POST", "/api/maps", content=json_bytes(tower_uvtt()), params=filename
    )
    path = f"/api/scenes/{sent.json()['scene']}/uvtt"
    file = await server.call(server.gm, "GET", path)
    assert file.headers["content-disposition"].endswith("''Tour%20_d%E2%80%99%C3%89loi_%3B.dd2vtt")
    assert (
        read_map(file.content, "map").picture == read_map(json_bytes(tower_uvtt()), "map").picture
    )
    report = (await server.call(server.gm, "GET", f"{path}/report")).json()
    assert (report["walls"], report["doors"], report["warnings"]) == (5, 2, [])
    for token, asked, status in [
        (server.seat("player", "Anne"), path, 403),
        (server.seat("spectator"), f"{path}/report", 403),
        (server.gm, "/api/scenes/absent/uvtt", 404),
        (server.gm, f"{path}?reveal=perhaps", 400),
    ]:
        assert (await server.call(token, "GET", asked)).status_code == status


async def test_a_foundry_scene_takes_an_uploaded_picture_and_the_place_of_its_bare_scene(server):
    async def imported(content, query=""):
        sent = await server.call(server.gm, "POST", f"/api/maps{query}", content=content)
        await eventually(lambda: sent.json()["scene"] in gm.view["scenes"])
        return gm.view["scenes"][sent.json()["scene"]], sent.json()["notes"]

    gm = await server.client(server.gm)
    bare, _ = await imported(picture(1000, 800))
    query = f"?picture={bare['picture']}&replaces={bare['id']}&vision=true"
    scene, notes = await imported(json_bytes(cellar(tokenVision=False)), query)
    assert (scene["picture"], scene["vision"]) == (bare["picture"], True)
    assert list(gm.view["scenes"]) == [scene["id"]]
    assert not {"picture_missing", "picture_proportions"} & {note["code"] for note in notes}
    narrow, _ = await imported(picture(300, 900))
    _, notes = await imported(json_bytes(cellar()), f"?picture={narrow['picture']}")
    assert {"code": "picture_proportions", "values": {"width": 300, "height": 900}} in notes

    # A file's own picture wins, and a scene that holds anything is never replaced.
    query = f"?picture={bare['picture']}&replaces={scene['id']}&vision=true"
    own, _ = await imported(json_bytes(tower_uvtt()), query)
    assert (own["picture"] != bare["picture"], own["vision"]) == (True, True)
    await imported(json_bytes(cellar()), query)
    assert scene["id"] in gm.view["scenes"]
    open_field, _ = await imported(
        json_bytes(tower_uvtt() | {"line_of_sight": [], "portals": []}), query
    )
    assert open_field["vision"] is False


@pytest.mark.parametrize(("query", "vision"), [("", True), ("?vision=false", False)])
async def test_a_map_with_walls_comes_with_vision(server, query, vision):
    sent = await server.call(
        server.gm, "POST", f"/api/maps{query}", content=json_bytes(tower_uvtt())
    )
    gm = await server.client(server.gm)
    assert gm.view["scenes"][sent.json()["scene"]]["vision"] is vision


async def test_deferred_maps_become_scenes_in_one_entry(server):
    async def deferred(document):
        return await server.call(
            server.gm, "POST", "/api/maps?defer=1", content=json_bytes(document)
        )

    gm = await server.client(server.gm)
    before = gm.seq
    scenes = [(await deferred(document)).json()["scene"] for document in (tower_uvtt(), cellar())]
    assert (await deferred(cellar(name="[gm]"))).json()["code"] == "passage_misplaced"
    damaged = {"scenes": [scenes[0], scenes[1] | {"width": -1}]}
    assert (await server.call(server.gm, "POST", "/api/scenes", json=damaged)).status_code == 400
    made = await server.call(server.gm, "POST", "/api/scenes", json={"scenes": scenes})
    await gm.until(lambda: gm.seq > before)
    assert [gm.view["scenes"][id]["name"] for id in made.json()["ids"]] == ["?", "Cave d’Éloi"]
    assert (await gm.command("history.undo", {})).seq == before + 2
    assert gm.view["scenes"] == gm.view["walls"] == {}
