"""Tests the HTTP routes for worlds, seats, links and files, and who may use them."""

import asyncio
import re

import pytest
from sqlalchemy import func, select
from sqlmodel import SQLModel

from tabard.store import host_links
from tabard.web.public_address import ServerAddress
from tabard.web.routes import lobby, maps, pictures, seats
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.servers.in_process import create_scene_with_token, eventually
from tests.support.worlds.in_memory import raises_refusal

API = [route for module in (lobby, maps, pictures, seats) for route in module.ROUTES]


async def invite(server, role="player", **more):
    return (await server.call(server.gm, "POST", "/api/seats", json={"role": role, **more})).json()


async def seating_of(server, **options):
    return (await server.call(server.gm, "GET", "/api/seats", **options)).json()


async def test_each_route_turns_away_everyone_that_it_is_not_for(server):
    tokens = {role: server.seat(role) for role in ("gm", "player", "spectator")}
    tokens |= {"host": server.host, "stranger": "guess"}
    for route in (route for route in API if route.path.startswith("/api/")):
        allowed = {"host"} if route in lobby.ROUTES else {"gm"}
        allowed |= {"player"} if route.path == "/api/pictures" else set()
        method, path = min(route.methods), re.sub(r"{\w+}", "absent", route.path)
        for who, token in tokens.items():
            status = (await server.call(token, method, path)).status_code
            assert (status not in (401, 403)) == (who in allowed), (who, method, path)
            assert status < 500


async def test_the_host_creates_opens_renames_and_deletes_a_world(server):
    async def call(method, path="", **body):
        response = await server.call(server.host, method, f"/api/worlds{path}", json=body)
        return response.json() if response.content else None

    world = (await call("POST", name="  L'Été <b> "))["world"]
    assert (await call("GET"))["worlds"][0]["name"] == "L'Été <b>"
    invited = await server.client(server.seat("gm", "Guest", world))
    first, second = await call("POST", f"/{world}/open"), await call("POST", f"/{world}/open")
    assert first["seat"] == second["seat"] != invited.seat

    gm = await server.wire(first["token"])
    await gm.command("chat.send", {"text": "hello"})
    await call("PATCH", f"/{world}", name="Hiver")
    await gm.next("presence", where=lambda presence: presence["world"] == "Hiver")
    await call("DELETE", f"/{world}")
    assert ((await gm.next("refused"))["code"], await gm.closed()) == ("world_deleted", 4403)
    assert (await call("POST", f"/{world}/open"))["code"] == "world_not_found"

    def left():
        with server.storage.database.reading() as session:
            tables = SQLModel.metadata.tables.items()
            counts = {n: session.scalar(select(func.count()).select_from(t)) for n, t in tables}
        return {name: count for name, count in counts.items() if count}

    await eventually(lambda: left() == dict.fromkeys(["worlds", "seats", "links", "host_links"], 1))


async def test_the_host_can_revoke_the_links_of_earlier_starts(server):
    with server.storage.database.writing() as session:
        older = host_links.add_link(session)
    path = f"/api/worlds/{server.world}/open"
    doomed, spared = [(await server.call(t, "POST", path)).json() for t in (older, server.host)]
    opened = await server.wire(doomed["token"])
    await server.call(server.host, "DELETE", "/api/host/other-links")
    assert await opened.closed() == 4403
    for token in (spared["token"], server.gm):
        assert (await server.call(token, "GET", "/api/seats")).status_code == 200
    assert (await server.call(older, "GET", "/api/worlds")).status_code == 401
    assert (await server.call(server.host, "GET", "/api/worlds")).status_code == 200


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "body_malformed"),
        (b"[]", "body_malformed"),
        (b'{"name": ""}', "argument_empty"),
        (b'{"name": "\\ud800"}', "argument_invalid"),
        (b'{"name": "A", "\\ud800": 1}', "argument_invalid"),
        (b'{"name": "A", "system": "chess"}', "system_not_found"),
        (b" " * 1_000_001, "file_too_large"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_bad_body_is_refused_with_its_cause(server, body, code):
    assert (await server.call(server.host, "POST", "/api/worlds", content=body)).json()[
        "code"
    ] == code


async def test_no_links_secret_is_stored(server, tmp_path):
    made = await invite(server)
    await server.wire(made["token"])
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").glob("tabard.sqlite*"))
    assert made["seat"].encode() in stored
    assert [t for t in (made["token"], server.gm, server.host) if t.encode() in stored] == []


@pytest.mark.rule(16)
async def test_revoking_a_link_closes_its_sockets_at_once_and_no_others(serve):
    server = await serve(min_poll_interval=3600)
    first = await invite(server, name="Anne")
    second = (await server.call(server.gm, "POST", f"/api/seats/{first['seat']}/links")).json()
    doomed = [await server.wire(first["token"]) for _ in range(2)]
    spared = await server.client(second["token"])
    assert spared.seat == first["seat"]

    link = (await seating_of(server))["seats"][1]["links"][0]["id"]
    await server.call(server.gm, "DELETE", f"/api/links/{link}")
    await spared.command("chat.send", {"text": "after"})
    for wire in doomed:
        assert (await wire.next("refused", "delta"))["code"] == "link_invalid"
        assert await wire.closed() == 4403
    with raises_refusal("link_invalid"):
        await server.client(first["token"])


@pytest.mark.rule(16)
async def test_removing_a_seat_shuts_it_out_and_leaves_its_token(server):
    gm, made = await server.client(server.gm), await invite(server)
    player = await server.client(made["token"])
    _, hero = await create_scene_with_token(gm, owner=made["seat"])
    await server.call(server.gm, "DELETE", f"/api/seats/{made['seat']}")
    with raises_refusal("link_invalid"):
        await player.command("chat.send", {"text": "let me in"})
    await eventually(lambda: len(gm.presence.people) == 1)
    assert list(gm.view["tokens"]) == [hero]


async def test_a_gm_can_lock_out_neither_themselves_nor_another_world(server):
    own = await seating_of(server)
    world = (await server.call(server.host, "POST", "/api/worlds", json={"name": "B"})).json()
    foreign_gm = server.seat("gm", world=world["world"])
    for path in (f"/api/links/{own['link']}", f"/api/seats/{own['seats'][0]['id']}"):
        assert (await server.call(server.gm, "DELETE", path)).json()["code"] == "own_seat"
        assert (await server.call(foreign_gm, "DELETE", path)).status_code == 404


async def test_a_renamed_seat_speaks_under_its_new_name(server):
    made = await invite(server, name="Anne")
    player = await server.client(made["token"])
    await server.call(server.gm, "PATCH", f"/api/seats/{made['seat']}", json={"name": "Zoé"})
    await player.command("chat.send", {"text": "hello"})
    assert [message["author"] for message in player.view["messages"].values()] == ["Zoé"]


@pytest.mark.parametrize(
    ("address", "host_header", "expected", "local"),
    [
        ({}, "localhost", "http://127.0.0.1:{port}", True),
        ({}, "tunnel.example", "http://tunnel.example", False),
        ({"root_path": "/jdr"}, "[::1]:80", "http://127.0.0.1:{port}/jdr", True),
        ({"public_url": "https://a.example/"}, "b.example", "https://a.example", False),
    ],
)
async def test_links_carry_the_address_that_reaches_furthest(
    serve, address, host_header, expected, local
):
    server, headers = await serve(address=address), {"Host": host_header}
    made = await server.call(server.gm, "POST", "/api/seats", json={"role": "gm"}, headers=headers)
    assert made.json()["url"] == f"{expected.format(port=server.port)}/#join={made.json()['token']}"
    assert (await seating_of(server, headers=headers))["local"] is local


@pytest.mark.parametrize("public_url", ["https://a.example", "https://a.example/jdr/"])
def test_a_root_path_is_in_the_public_address_once(public_url):
    assert (
        ServerAddress(root_path="/jdr", public_url=public_url).best_url == "https://a.example/jdr"
    )


async def test_a_root_path_is_served_whether_the_proxy_strips_it_or_not(serve):
    server = await serve(address={"root_path": "/jdr"})
    for path in ("/healthz", "/jdr/healthz", "/", "/jdr/"):
        assert (await server.call("-", "GET", path)).status_code == 200
    assert (await server.call("-", "GET", "/jdr")).headers["location"].endswith("/jdr/")


async def test_an_uploaded_map_is_one_entry_and_its_picture_is_served_by_hash(server):
    gm = await server.client(server.gm)
    sent = {"content": json_bytes(tower_uvtt()), "params": {"filename": "Tour d'Été.dd2vtt"}}
    report = (await server.call(server.gm, "POST", "/api/maps", **sent)).json()
    await eventually(lambda: gm.seq == 1)
    scene = gm.view["scenes"][report["scene"]]
    assert (scene["name"], len(gm.view["walls"]), len(gm.view["lights"])) == ("Tour d'Été", 9, 1)
    served = await server.call("-", "GET", f"/pictures/{scene['picture']}")
    assert served.content == picture(160, 160)
    assert served.headers["content-type"] == "image/png"
    assert served.headers["x-content-type-options"] == "nosniff"


async def test_a_broken_upload_leaves_nothing_behind(server, tmp_path):
    cut = await server.call(server.gm, "POST", "/api/maps", content=json_bytes(tower_uvtt())[:-9])
    script = await server.call(server.gm, "POST", "/api/pictures", content=b"<svg/>")
    assert (cut.json()["code"], script.json()["code"]) == ("file_bad_json", "picture_unrecognised")
    assert (server.log(), list((tmp_path / "data/pictures").iterdir())) == ([], [])


@pytest.mark.parametrize("folder", ["pictures", "assets"])
@pytest.mark.parametrize("name", ["", "..%2Ftabard.sqlite", "%00", "a" * 300, "a" * 64 + ".png"])
async def test_only_stored_files_are_served(server, folder, name):
    assert (await server.call("-", "GET", f"/{folder}/{name}")).status_code == 404


async def test_a_request_held_back_until_after_its_senders_removal_is_refused(server):
    made, begun, removed = await invite(server, "gm"), asyncio.Event(), asyncio.Event()

    async def slowly():
        yield b'{"role": '
        begun.set()
        await removed.wait()
        yield b'"gm"}'

    held = asyncio.create_task(server.call(made["token"], "POST", "/api/seats", content=slowly()))
    await begun.wait()
    await seating_of(server)
    await server.call(server.gm, "DELETE", f"/api/seats/{made['seat']}")
    removed.set()
    assert (await held).json()["code"] == "link_invalid"


async def test_an_unknown_route_and_a_fault_are_refusals_too(server, monkeypatch):
    assert (await server.call(server.gm, "PUT", "/api/seats")).json()["code"] == "route_not_found"
    monkeypatch.setattr("tabard.store.seats.list_seats", lambda *_: 1 / 0)
    assert (await seating_of(server))["code"] == "server_fault"
