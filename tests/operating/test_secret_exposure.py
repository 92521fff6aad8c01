"""Tests what a start, a recovery and the data folder give away."""

import json
import shutil
import stat
import sys
from pathlib import Path

import pytest

from tabard.store import host_links, revocations, seats, worlds
from tabard.store.storage import SQLITE_FILE, Storage
from tabard.store.transfer.backups import Backups
from tabard_protocol import Refusal
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.http import http_request
from tests.support.servers.in_process import eventually
from tests.support.servers.processes import ServerProcess, tabard, tabard_json


def status(served, token, path="/api/worlds"):
    return http_request(
        "GET", served.url + path, headers={"Authorization": f"Bearer {token}"}
    ).status_code


@pytest.mark.both_stores
async def test_a_printed_link_ends_with_its_server_unlike_those_asked_for(
    storage, database_url, tmp_path
):
    data = tmp_path / "data"
    with storage.database.writing() as session:
        worlds.create(session, "No demo", "generic")
        asked = host_links.add_link(session)
    with ServerProcess(data, database=database_url) as served:
        printed, gm = served.host_token, served.new_world()
        kept = served.call(printed, "POST", "host/lasting-link")["token"]
        assert served.call(kept, "POST", "host/lasting-link") == {"token": kept}
    with ServerProcess(data, database=database_url) as served:
        await eventually(lambda: status(served, printed) == 401)
        assert [status(served, token) for token in (served.host_token, kept, asked)] == [200] * 3
        for held, reused in ((kept, True), (asked, False), (printed, False)):
            answer = served.call(
                served.host_token, "POST", "host/lasting-link", json={"kept": held}
            )
            assert (answer["token"] == held) == reused
        assert status(served, gm["token"], "/api/seats") == 200


async def test_the_metrics_token_opens_nothing_else_and_the_next_one_ends_it(server, tmp_path):
    async def statuses(token):
        paths = "/metrics", "/api/worlds", "/api/library", "/api/seats"
        return [(await server.call(token, "GET", path)).status_code for path in paths]

    first, second = (tabard_json("metrics-token", "--data", tmp_path / "data") for _ in range(2))
    await server.call(server.host, "DELETE", "/api/host/other-links")
    assert await statuses(first["token"]) == [401] * 4
    assert await statuses(second["token"]) == [200, 401, 401, 401]
    assert (await server.call(second["token"], "POST", "/api/host/lasting-link")).status_code == 401


def opens(session, token):
    for admit in (seats.admit, host_links.admit):
        try:
            admit(session, token)
        except Refusal:
            continue
        return True
    return False


@pytest.mark.parametrize("evidence", ["the list in place", "the list beside it", "a later backup"])
def test_a_recovery_brings_back_no_link_that_was_revoked(tmp_path, evidence):
    data, elsewhere = tmp_path / "data", tmp_path / "elsewhere"
    with Storage(data) as storage:
        with storage.database.writing() as session:
            world, fork = (worlds.create(session, name, "generic") for name in ("Real", "Fork"))
            anne, bea = (seats.create(session, world, "player") for _ in range(2))
            tokens = {
                "host": host_links.add_link(session),
                "other host": host_links.add_link(session),
                "anne": seats.add_link(session, world, anne),
                "anne's lost": seats.add_link(session, world, anne),
                "bea": seats.add_link(session, world, bea),
                "fork": seats.add_link(session, fork, seats.create(session, fork, "gm")),
            }
        file = Backups(data / "backups", lambda: 1e9).make(storage.database.url, "manual")
        with storage.database.writing() as session:
            host_links.revoke_other_links(session, tokens["host"])
            seats.revoke_link(session, world, seats.admit(session, tokens["anne's lost"]).link)
            seats.remove(session, world, bea)
            worlds.remove(session, fork)
        if evidence == "a later backup":
            storage.backups.make(storage.database.url, "daily")
            (data / "backups" / revocations.FILE).unlink()
    (data / SQLITE_FILE).unlink()
    if evidence == "the list in place":
        file = shutil.move(file, tmp_path / "renamed.sqlite")
    into = elsewhere if evidence == "the list beside it" else data
    assert len(tabard_json("recover", file, "--data", into)["worlds"]) == 2
    with Storage(into) as storage, storage.database.reading() as session:
        assert {name for name, token in tokens.items() if opens(session, token)} == {"host", "anne"}


def open_to_others(folder):
    paths = folder.rglob("*")
    return {path.name for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists, not modes")
def test_in_a_folder_open_to_all_tabards_files_are_the_owners_alone(tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "notes.txt").touch()
    for path in (data, data / "notes.txt"):
        path.chmod(0o755)
    assert tabard("new", "Test", "--data", data, umask=0).returncode == 0
    assert open_to_others(data) == {"notes.txt"}
    with ServerProcess(data, umask=0) as served:
        gm = served.new_world()
        sent = served.call(gm["token"], "POST", "pictures", content=picture(800, 10))
        assert status(served, "none", f"/pictures/{sent['picture']}/previews/768") == 200
        served.call(gm["token"], "DELETE", f"seats/{served.invite(gm, 'player')['seat']}")
        backup = Path(
            json.loads(tabard("backup", "--json", "--data", data, umask=0).stdout)["file"]
        )
        assert {f"{SQLITE_FILE}-wal", backup.name} <= {path.name for path in data.rglob("*")}
        assert open_to_others(data) == {"notes.txt"}
    for path in (data, *data.rglob("*")):
        path.chmod(0o755)
    with Storage(data):
        assert open_to_others(data) == {"notes.txt"}
    assert stat.S_IMODE(data.stat().st_mode) == 0o755
