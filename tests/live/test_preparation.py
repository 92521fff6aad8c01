"""Tests preparation over real sockets: who counts as watching, and every way into the past."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tabard.cli import build_app
from tabard.store.transfer import archives
from tabard.store.transfer.forks import fork
from tests.support.servers.in_process import create_scene_with_token, eventually, run_server


async def slip(gm, scene):
    """Shows a token by mistake and hides it. The seq at which it could be seen."""
    placed = await gm.command("token.create", {"scene": scene, "name": "SLIP", "x": 3, "y": 3})
    await gm.command("chat.send", {"text": "See you on Friday"})
    await gm.command("token.update", placed.result | {"hidden": True})
    return placed.seq


async def past_of(server, token):
    """All that a link can get of the past, as text."""
    client = await server.client(token)
    told = [await client.replay(seq) for seq in range(client.seq + 1)]
    for name, args in [("entries", {}), ("steps", {"after": 0}), ("timeline", {})]:
        told.append((await client.query(f"history.{name}", args)).result)
    told.append((await server.call(token, "GET", "/api/recap")).text)
    return repr(told)


async def prepared(gm):
    return (await gm.query("history.timeline")).result["prepared"]


@pytest.mark.rule(26)
@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_stretch_runs_from_the_last_watchers_leaving_to_the_next_ones_coming(server, role):
    gm, token = await server.client(server.gm), server.seat(role)
    await server.client(server.seat("gm"))
    watcher = await server.wire(token)
    scene, orc = await create_scene_with_token(gm)
    await watcher.connection.close()
    await eventually(lambda: not server.context.worlds.loaded[server.world].room.is_watched)
    first = await slip(gm, scene)
    told = await past_of(server, token)
    assert ("SLIP" in told, "See you on Friday" in told) == (False, True)
    await gm.command("token.move", {"id": orc, "x": 2, "y": 2})
    assert await prepared(gm) == [[first, first + 2]]
    assert "SLIP" not in await past_of(server, token)
    assert "SLIP" not in str(await gm.replay(first, watcher.snapshot["seat"]))


@pytest.mark.rule(26)
async def test_a_release_reaches_those_who_are_connected(server):
    gm, token = await server.client(server.gm), server.seat("player")
    first = await slip(gm, (await create_scene_with_token(gm))[0])
    anne = await server.wire(token)
    await anne.send(t="replay", seq=first)
    before = await anne.next("replay")
    assert (before["prepared"], before["withheld"], before["view"]["tokens"]) == (True, False, {})
    await gm.command("preparation.release", {"seq": first})
    await anne.next("snapshot")
    assert (await prepared(gm), "SLIP" in await past_of(server, token)) == ([], True)


async def test_a_stretch_goes_on_over_a_restart(storage):
    async with run_server(storage) as first:
        gm, token = await first.client(first.gm), first.seat("player")
        _, orc = await create_scene_with_token(gm, name="SLIP")
    async with run_server(storage) as second:
        await (await second.client(first.gm)).command("token.delete", {"id": orc})
        assert "SLIP" not in await past_of(second, token)


@pytest.mark.rule(9, 26)
async def test_catching_up_from_inside_a_preparation_gives_a_snapshot(server):
    gm, token = await server.client(server.gm), server.seat("player")
    first = await slip(gm, (await create_scene_with_token(gm))[0])
    for since, greeting in ((first, "snapshot"), (gm.seq, "delta")):
        back = await server.open_socket()
        await back.send(t="hello", protocol=1, token=token, since=since)
        assert (await back.next("snapshot", "delta"))["t"] == greeting


@pytest.mark.rule(26, 28)
async def test_a_screening_shows_a_preparations_messages_and_none_of_its_steps(server):
    gm, host = await server.client(server.gm), await server.wire(server.gm)
    token = server.seat("player")
    first = await slip(gm, (await create_scene_with_token(gm))[0])
    anne = await server.wire(token)
    await host.send(t="screen", seq=first + 1)
    shown = await anne.next("screening")
    assert (shown["seq"], shown["view"]["tokens"]) == (first + 1, {})
    assert [message["text"] for message in shown["view"]["messages"].values()] == [
        "See you on Friday"
    ]
    await host.send(t="screen", seq=first + 2)
    assert "Orc" in str((await anne.next("screening"))["ops"])
    assert b"SLIP" not in b"".join(anne.frames)


@pytest.fixture
def clock(storage):
    now = [1_800_000_000_000]
    storage.environment = replace(storage.environment, now=lambda: now[0])
    return now


@pytest.mark.rule(26, 29)
async def test_a_delayed_link_opened_in_time_to_see_a_preparation_gets_its_result(clock, server):
    gm, body = await server.client(server.gm), {"role": "spectator", "watch": {"delay": 60}}
    token = (await server.call(server.gm, "POST", "/api/seats", json=body)).json()["token"]
    _, orc = await create_scene_with_token(gm, name="SLIP")
    said = await gm.command("chat.send", {"text": "Soon"})
    clock[0] += 10_000
    await gm.command("token.update", {"id": orc, "name": "Grok"})
    clock[0] += 50_000
    late = await server.wire(token)
    assert (late.snapshot["seq"], late.view["tokens"]) == (said.seq, {})
    assert list(late.view["messages"]) == [said.result["id"]]
    clock[0] += 10_000
    await late.next("delta", where=lambda _: late.view["tokens"])
    assert b"SLIP" not in b"".join(late.frames)


async def test_forks_and_archives_keep_the_stretches(server, tmp_path):
    gm, storage = await server.client(server.gm), server.storage
    first = await slip(gm, (await create_scene_with_token(gm))[0])
    last = gm.seq
    await gm.command("history.withhold", {"first": 1, "last": 1})
    with (tmp_path / "world.tabard").open("w+b") as file:
        archives.export(storage, server.world, file)
        restored, _ = archives.restore(storage, file)
    for world in (restored, fork(storage, server.world, last).world):
        assert "SLIP" not in await past_of(server, server.seat("spectator", world=world))
        theirs = await server.client(server.seat("gm", world=world))
        assert "SLIP" in str(await theirs.replay(first))


@pytest.mark.sqlite_only
async def test_the_command_line_agrees_and_an_import_ends_no_stretch(server, tmp_path):
    def run(*args):
        return CliRunner().invoke(build_app(), [*args, "--data", str(tmp_path / "data")])

    gm, cave = await server.client(server.gm), tmp_path / "cave.dd2vtt"
    server.seat("player", "Anne")
    _, orc = await create_scene_with_token(gm, name="SLIP")
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 4}, "pixels_per_grid": 50}
    cave.write_text(json.dumps({"format": 0.3, "resolution": size, "line_of_sight": []}))
    assert run("import", str(cave), "--world", "Test").exit_code == 0
    await gm.command("token.delete", {"id": orc})
    assert "SLIP" in run("log", "Test").stdout
    for seat in ("Anne", "everyone"):
        told = run("log", "Test", "--as", seat, "--language", "en").stdout
        assert [line.split("?")[1].strip() for line in told.splitlines()] == [
            "Prepared by the GM: Hall"
        ]
