"""Tests exporting, restoring and forking worlds over HTTP."""

import asyncio
import itertools
import threading

import pytest

from tabard.store import host_links
from tabard.store.log_verification import verify
from tabard.store.transfer import archives
from tests.support.servers.in_process import TIMEOUT_SECONDS, create_scene_with_token
from tests.support.worlds.stored import database_rows


async def exported(server, query=""):
    return await server.call(server.host, "GET", f"/api/worlds/{server.world}/archive{query}")


async def opened(server, world):
    return (await server.call(server.host, "POST", f"/api/worlds/{world}/open")).json()


async def test_a_world_exported_during_play_is_restored_with_new_links(server):
    gm, anne = await server.client(server.gm), await server.client(server.seat("player", "Anne"))
    _, hero = await create_scene_with_token(gm, owner=anne.seat)

    async def walk():
        for x in itertools.islice(itertools.count(2), 2000):
            await anne.command("token.move", {"id": hero, "x": x / 100, "y": 1})
            if exporting.done():
                return

    exporting = asyncio.create_task(exported(server))
    await walk()
    made = await server.call(
        server.host, "POST", "/api/archives", content=(await exporting).content
    )
    world = made.json()["world"]
    assert (made.status_code, verify(server.storage, world).faults) == (201, [])

    token = (await opened(server, world))["token"]
    link = await server.call(token, "POST", f"/api/seats/{anne.seat}/links")
    again = await server.client(link.json()["token"])
    await again.command("token.move", {"id": hero, "x": 9, "y": 9})
    assert (await server.fresh_view(server.gm))["tokens"][hero]["y"] == 1


async def test_a_worlds_name_stays_text_in_the_files_name(server):
    name = {"name": 'Été "a"/b; c'}
    await server.call(server.host, "PATCH", f"/api/worlds/{server.world}", json=name)
    assert (await exported(server)).headers["content-disposition"] == (
        "attachment; filename*=UTF-8''%C3%89t%C3%A9%20_a__b%3B%20c.tabard"
    )


@pytest.mark.parametrize(
    ("who", "method", "path", "body", "code"),
    [
        ("gm", "GET", "worlds/{}/archive", b"", "link_invalid"),
        ("gm", "POST", "archives", b"PK", "link_invalid"),
        ("host", "GET", "worlds/gone/archive", b"", "world_not_found"),
        ("host", "POST", "archives", b"", "file_empty"),
        ("host", "POST", "archives", b"hello", "archive_unrecognised"),
        ("host", "POST", "archives?name=+", b"hello", "argument_empty"),
        ("player", "POST", "forks", b'{"seq": 0, "name": "B"}', "gm_only"),
        ("gm", "POST", "forks", b'{"seq": 1, "name": "B"}', "entry_not_found"),
    ],
)
async def test_a_refused_request_changes_nothing(server, who, method, path, body, code):
    token = {"gm": server.gm, "host": server.host, "player": server.seat("player")}[who]
    before = database_rows(server.storage)
    answer = await server.call(token, method, f"/api/{path.format(server.world)}", content=body)
    assert (answer.json()["code"], database_rows(server.storage)) == (code, before)


async def test_only_its_sender_sees_a_jobs_progress_and_play_goes_on(server, monkeypatch):
    gm, export = await server.client(server.gm), archives.export
    begun, go_on = threading.Event(), threading.Event()

    def slow(storage, world, file, progress):
        progress(0.25)
        begun.set()
        go_on.wait(TIMEOUT_SECONDS)
        return export(storage, world, file, progress)

    async def share(token):
        return (await server.call(token, "GET", "/api/jobs/mine")).json()["share"]

    monkeypatch.setattr(archives, "export", slow)
    exporting = asyncio.create_task(exported(server, "?job=mine"))
    await asyncio.to_thread(begun.wait, TIMEOUT_SECONDS)
    await gm.command("chat.send", {"text": "Meanwhile"})
    await gm.command("history.undo", {})
    assert (await share(server.host), await share(server.gm)) == (0.25, None)
    go_on.set()
    assert ((await exporting).status_code, await share(server.host)) == (200, None)


async def test_a_forks_link_is_to_the_same_seat_and_ends_with_the_hosts_that_led_to_it(server):
    mine = await opened(server, server.world)
    gm = await server.client(mine["token"])
    for text in ("Before", "After"):
        await gm.command("chat.send", {"text": text})
    fork = await server.call(
        mine["token"], "POST", "/api/forks", json={"seq": 1, "name": "What if"}
    )
    seat, token = fork.json()["seat"], fork.json()["token"]
    said = [message["text"] for message in (await server.fresh_view(token))["messages"].values()]
    assert (fork.status_code, seat, said) == (201, mine["seat"], ["Before"])

    with server.storage.database.writing() as session:
        other = host_links.add_link(session)
    await server.call(other, "DELETE", "/api/host/other-links")
    assert (await server.call(token, "GET", "/api/seats")).status_code == 401
