"""Tests masked art over HTTP.

The map has a wall at x = 10, and Anne's token starts west of it.
"""

import asyncio
import io
import re
import threading
from base64 import b64decode
from dataclasses import replace

import httpx
import numpy as np
import pytest
from PIL import Image

from tabard.formats.masked_tiles import MaskedPyramid
from tabard.live import masked_art as live_art
from tabard.store import art_keys, seats
from tabard.store.files import tile_cache
from tabard.store.world_replica import WorldReplica
from tests.support.servers.masked_map import (
    get,
    lay_out,
    reaches,
    spectators,
    two_rooms,
)
from tests.support.verification.masked_art import fetch_art, fetch_art_address


@pytest.fixture
async def crypt(server):
    return await lay_out(server)


@pytest.mark.rule(30)
@pytest.mark.both_stores
@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_seat_gets_the_art_that_it_knew_at_each_seq_and_never_the_name(server, crypt, role):
    token = crypt.token if role == "player" else server.seat("spectator")
    wire = await server.wire(token)
    first = await crypt.art(crypt.seq, token)
    assert (first.unseen(wire.view), reaches(first, crypt.scene)) == ({}, {10})

    crossed = await crypt.move_hero(15)
    assert reaches(await crypt.art(crossed, token), crypt.scene) == {20}
    assert (await crypt.art(crypt.seq, token)).tiles == first.tiles
    assert (await crypt.art(crypt.seq - 1, token)).index == {}

    for seq in range(crossed + 1):
        await wire.send(t="replay", seq=seq)
        await wire.next("replay")
    await wire.send(t="query", id="q", name="history.steps", args={"after": 0})
    await wire.next("ack")
    assert crypt.name[:16].encode() not in b"".join(wire.frames) + repr(first.index).encode()


async def test_maps_that_differ_only_beyond_the_wall_give_the_same_tiles_and_recap(server, crypt):
    async def received(seq):
        recap = await server.call(crypt.token, "GET", "/api/recap?format=html")
        map_images = re.findall(r"data:image/webp;base64,([^\"]*)", recap.text)
        return (await crypt.art(seq)).tiles, map_images

    await crypt.gm.command("chat.send", {"text": "Look"})
    first_tiles, (map_image,) = await received(crypt.seq)
    assert np.asarray(Image.open(io.BytesIO(b64decode(map_image))))[..., 1].max() > 150
    twin = await server.call(server.gm, "POST", "/api/pictures", content=two_rooms((0, 0, 255)))
    change = {"id": crypt.scene, "picture": twin.json()["picture"]}
    changed = await crypt.gm.command("scene.update", change)
    assert await received(changed.seq) == (first_tiles, [map_image])


async def test_a_prop_across_a_wall_or_off_the_map_is_cut_there(server, crypt):
    picture = await server.upload(width=600, height=200, colour="white")
    prop = {"scene": crypt.scene, "picture": picture, "x": 5, "y": 5, "width": 30, "height": 2}
    made = await crypt.gm.command("prop.create", prop)
    art = await crypt.art(made.seq)
    await crypt.anne.until(lambda: crypt.anne.view["props"])
    shown = np.flatnonzero(art.picture(made.result["id"])[100, :, 3]) / 20 - 10
    assert (shown.min(), shown.max()) == pytest.approx((0, 10.35), abs=0.06)
    assert art.unseen(crypt.anne.view) == {}
    assert picture not in repr(crypt.anne.view)


async def test_no_change_to_an_address_shows_more(server, crypt):
    bob = server.seat("player", "Bob")
    scout = {"scene": crypt.scene, "name": "Scout", "x": 15, "y": 5}
    await crypt.gm.command("settings.update", {"values": {"shared_sight": False}})
    seat = (await server.client(bob)).seat
    seq = (await crypt.gm.command("token.create", scout | {"owner": seat})).seq
    hers, his = [await fetch_art_address(server.url, token) for token in (crypt.token, bob)]
    own, other = await crypt.art(seq), await crypt.art(seq, bob)
    assert (
        "0-2-0" in other.index[crypt.scene]["versions"].keys() - own.index[crypt.scene]["versions"]
    )

    # His tile's name and version, under her key.
    versions = other.index[crypt.scene]["versions"]
    unlisted = await get(server, f"{hers}/{seq}/{crypt.scene}/0-2-0/{versions['0-2-0']}")
    shared = await get(server, f"{hers}/{seq}/{crypt.scene}/0-1-0/{versions['0-1-0']}")
    assert unlisted.status_code == 404
    assert shared.content == own.tiles[crypt.scene, "0-1-0"]
    assert shared.headers["cache-control"] == "no-store"

    link, roster, _, signature = hers.removeprefix("art/").split(".")
    his_link = his.removeprefix("art/").partition(".")[0]
    forged = [
        f"{his_link}.{roster}..{signature}",
        f"{link}.{roster}.{seat.encode().hex()}.{signature}",
    ]
    for path in [*(f"art/{key}/{seq}" for key in forged), f"{hers}/{seq + 1}", f"{hers}/-1"]:
        assert (await get(server, path)).status_code == 404, path

    # She holds her token, so she can sign any claim. It is still only a player's.
    with server.storage.database.reading() as session:
        signed = art_keys.issue(seats.admit(session, crypt.token), crypt.token, seat)
    assert (await get(server, f"art/{signed}/{seq}")).json()["code"] == "gm_only"
    assert (await server.call(crypt.token, "GET", f"/api/art?as={seat}")).status_code == 403
    assert (await server.call(hers.removeprefix("art/"), "GET", "/api/art")).status_code == 401


async def test_a_gm_needs_no_masked_art_but_gets_a_players_through_their_eyes(server, crypt):
    assert (await crypt.art(crypt.seq, server.gm)).index == {}
    through = await crypt.art(crypt.seq, server.gm, crypt.anne.seat)
    assert through.tiles == (await crypt.art(crypt.seq)).tiles


async def test_a_withheld_stretch_gives_the_art_from_before_it_until_it_is_released(server, crypt):
    address, crossed = await fetch_art_address(server.url, crypt.token), await crypt.move_hero(15)
    assert reaches(await crypt.art(crossed), crypt.scene) == {20}
    await crypt.gm.command("history.rewind", {"seq": crypt.seq})
    stretch = await crypt.gm.command("history.withhold", {"first": crossed, "last": crossed})
    assert reaches(await crypt.art(crossed), crypt.scene) == {10}
    assert reaches(await crypt.art(f"live-{crossed}"), crypt.scene) == {10}
    assert (await get(server, f"{address}/{crossed}")).headers["cache-control"] == "no-store"
    await crypt.gm.command("history.release", stretch.result)
    assert reaches(await crypt.art(crossed), crypt.scene) == {20}


async def test_a_step_of_preparation_gives_no_art_of_its_own(server, crypt):
    """The command line cannot know that Anne is connected, so her live view dates from a step."""
    with server.storage.database.writing() as session:
        replica = WorldReplica(session, server.world, server.storage.environment)
        step = replica.execute(session, "token.move", {"id": crypt.hero, "x": 15, "y": 5}).seq
    assert reaches(await crypt.art(step), crypt.scene) == {20}
    with server.storage.database.writing() as session:
        end = replica.execute(session, "note.create", {"name": "Ambush"}).seq
    assert reaches(await crypt.art(end), crypt.scene) == {20}
    assert reaches(await crypt.art(step), crypt.scene) == {10}
    assert reaches(await crypt.art(f"live-{step}"), crypt.scene) == {20}


async def test_a_delayed_link_gets_no_art_before_its_time(server, crypt, monkeypatch):
    token = (await spectators(server, delay=600))["token"]
    address = await fetch_art_address(server.url, token)
    assert (await get(server, f"{address}/{crypt.seq}")).json()["code"] == "entry_not_found"
    replica = server.context.worlds.loaded[server.world].replica
    later = replica.state.time + 600_000
    monkeypatch.setattr(replica, "environment", replace(replica.environment, now=lambda: later))
    crossed = await crypt.move_hero(15)
    assert reaches(await crypt.art(crypt.seq, token), crypt.scene) == {10}
    for moment in (crossed, f"live-{crossed}"):
        assert (await get(server, f"{address}/{moment}")).json()["code"] == "entry_not_found"


async def test_an_address_follows_what_its_link_watches_and_ends_with_it(server, crypt):
    invited = await spectators(server)
    address = await fetch_art_address(server.url, invited["token"])
    assert (await fetch_art(server.url, address, crypt.seq)).tiles
    seat = f"/api/seats/{invited['seat']}"
    await server.call(server.gm, "PATCH", seat, json={"watch": {"team": "foes"}})
    assert (await fetch_art(server.url, address, crypt.seq)).tiles == {}
    assert await fetch_art_address(server.url, invited["token"]) != address
    await server.call(server.gm, "DELETE", seat)
    assert (await get(server, f"{address}/{crypt.seq}")).status_code == 404


async def test_erasing_a_picture_takes_its_art_from_memory_and_disk(server, crypt, tmp_path):
    address, art = await fetch_art_address(server.url, crypt.token), await crypt.art(crypt.seq)
    tile = (
        f"{address}/{crypt.seq}/{crypt.scene}/0-0-0/{art.index[crypt.scene]['versions']['0-0-0']}"
    )
    assert "public" in (await get(server, tile)).headers["cache-control"]
    assert list(tmp_path.glob("data/tiles/*/lossless/*"))
    await server.call(server.gm, "POST", "/api/erasures", json={"picture": crypt.name})
    assert (await get(server, tile)).status_code == 404
    assert list(tmp_path.glob("data/tiles/*")) == []


async def test_lossless_tiles_are_not_served_even_to_who_has_the_name(server, crypt):
    await crypt.art(crypt.seq)
    for path in ("tiles/lossless", "tiles/lossless%2F0-0-0", "previews/lossless"):
        assert (await get(server, f"pictures/{crypt.name}/{path}")).status_code == 404


async def test_a_crowd_costs_one_mask_and_one_rendering_off_the_event_loop(
    server, crypt, monkeypatch
):
    work = []

    def noting(name, function):
        return lambda *args: work.append((name, threading.current_thread())) or function(*args)

    monkeypatch.setattr(live_art, "masked_pictures", noting("mask", live_art.masked_pictures))
    monkeypatch.setattr(MaskedPyramid, "render", noting("tile", MaskedPyramid.render))
    address = await fetch_art_address(server.url, server.seat("spectator"))
    crowd = await asyncio.gather(*(fetch_art(server.url, address, crypt.seq) for _ in range(20)))
    hers = await crypt.art(crypt.seq)
    assert all(art.tiles == hers.tiles for art in crowd)
    assert sorted(name for name, _ in work) == ["mask"] * 2 + ["tile"] * len(hers.tiles)
    assert threading.current_thread() not in {thread for _, thread in work}


@pytest.mark.both_stores
async def test_a_node_that_has_not_heard_of_a_move_serves_its_art(serve):
    east, west = await serve(min_poll_interval=3600), await serve(min_poll_interval=3600)
    crypt = await lay_out(east)
    address = await fetch_art_address(east.url, crypt.token)
    assert reaches(await fetch_art(west.url, address, crypt.seq), crypt.scene) == {10}
    crossed = await crypt.move_hero(15)
    there, here = [await fetch_art(node.url, address, crossed) for node in (west, east)]
    assert (there.index, there.tiles) == (here.index, here.tiles)
    assert reaches(there, crypt.scene) == {20}


async def test_a_large_picture_is_cut_in_a_process_of_its_own(server, monkeypatch):
    monkeypatch.setattr(tile_cache, "_MAX_PIXELS_IN_THREAD", 0)
    monkeypatch.setattr(tile_cache, "cut_lossless", None)
    crypt = await lay_out(server)
    assert reaches(await crypt.art(crypt.seq), crypt.scene) == {10}


async def test_lossless_tiles_keep_within_their_bound_and_are_made_again(
    server, crypt, tmp_path, monkeypatch
):
    monkeypatch.setattr(tile_cache, "MAX_LOSSLESS_BYTES", 8_000_000)
    await crypt.art(crypt.seq)
    for blue in range(3):
        sent = await server.call(
            server.gm, "POST", "/api/pictures", content=two_rooms((0, 0, blue))
        )
        change = {"id": crypt.scene, "picture": sent.json()["picture"]}
        await crypt.art((await crypt.gm.command("scene.update", change)).seq)
        kept = list(tmp_path.glob("data/tiles/*/lossless/*"))
        assert sum(path.stat().st_size for path in kept) <= 8_000_000
    assert len({path.parent for path in kept}) == 2
    assert crypt.name not in {path.parents[1].name for path in kept}
    await crypt.gm.command("scene.update", {"id": crypt.scene, "picture": crypt.name})
    assert reaches(await crypt.art(await crypt.move_hero(15)), crypt.scene) == {20}


async def test_a_picture_damaged_on_disk_is_refused_rather_than_awaited(server, crypt, caplog):
    server.storage.pictures.path(crypt.name).write_bytes(two_rooms()[:200])
    with pytest.raises(httpx.HTTPStatusError) as refusal:
        await crypt.art(crypt.seq)
    assert refusal.value.response.json()["code"] == "picture_uncut"
    assert "truncated" in caplog.text
    caplog.clear()
