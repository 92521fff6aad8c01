"""Tests a server whose data is moved, deleted or restored while it runs."""

import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import event, text
from sqlmodel import Session

from tabard.store import worlds
from tabard.store.log_verification import verify
from tabard.store.sql.async_database import AsyncDatabase, CommitInDoubt
from tabard.store.sql.sqlite_file_checks import DatabaseMoved
from tabard.store.storage import SQLITE_FILE, Storage
from tabard_protocol import Client
from tabard_protocol.refusals import Refusal
from tests.support.servers.http import http_client
from tests.support.servers.processes import ServerProcess, tabard_json

WAL, SHM = f"{SQLITE_FILE}-wal", f"{SQLITE_FILE}-shm"


def cp(source, target):
    """In another process, since closing the file here would release SQLite's locks on it."""
    subprocess.run(["cp", "-r", source, target], check=True)


def create(storage, name):
    with storage.database.writing() as session:
        return worlds.create(session, name, "generic")


def checkpoint(storage):
    with closing(storage.database.detached_connection()) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def names_in(folder):
    """The worlds that the next start finds, in a file that must be sound."""
    with Storage(folder) as storage, storage.database.reading() as session:
        assert session.scalar(text("PRAGMA integrity_check")) == "ok"
        return sorted(world.name for world in worlds.list_all(session))


def move_the_folder(data):
    data.rename(data.with_name("moved"))


def swap_the_folder_for_its_copy(data):
    cp(data, data.with_name("copy"))
    shutil.rmtree(data)
    data.with_name("copy").rename(data)


def delete(name):
    return pytest.param(lambda data: (data / name).unlink(), id=f"delete {name}")


async def say(wire, words):
    answer = await wire.command("chat.send", {"text": words})
    return answer.get("code", answer["t"])


@pytest.mark.parametrize(
    "lose_files",
    [
        move_the_folder,
        shutil.rmtree,
        swap_the_folder_for_its_copy,
        *map(delete, [SQLITE_FILE, WAL, SHM]),
    ],
)
async def test_nothing_is_confirmed_once_the_files_have_gone(server, tmp_path, lose_files, caplog):
    gm = await server.wire(server.gm)
    assert await say(gm, "before") == "ack"
    lose_files(tmp_path / "data")
    left = set(tmp_path.rglob("*"))

    assert [await say(gm, f"after {n}") for n in range(3)] == ["storage_failed"] * 3
    made = await server.call(server.host, "POST", "/api/worlds", json={"name": "New"})
    assert (made.status_code, made.json()["code"]) == (503, "storage_failed")
    assert (await server.call("-", "GET", "/healthz")).status_code == 503
    assert "was moved, deleted or replaced while Tabard was using it" in caplog.text
    assert set(tmp_path.rglob("*")) == left


async def test_play_resumes_when_the_folder_is_put_back(server, tmp_path):
    gm = await server.wire(server.gm)
    assert await say(gm, "first") == "ack"
    move_the_folder(tmp_path / "data")
    assert await say(gm, "refused") == "storage_failed"
    (tmp_path / "moved").rename(tmp_path / "data")
    assert await say(gm, "second") == "ack"
    assert [entry.seq for entry in server.log()] == [1, 2]
    assert not verify(server.storage, server.world).faults


def test_a_link_to_the_folder_that_is_pointed_elsewhere_is_a_move(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    (link := tmp_path / "data").symlink_to("old")
    with Storage(link) as storage:
        link.unlink()
        link.symlink_to("new")
        with pytest.raises(DatabaseMoved):
            create(storage, "Lost")


async def test_a_move_during_a_commit_is_answered_as_in_doubt(storage, tmp_path):
    def move(_):
        move_the_folder(tmp_path / "data")

    db = AsyncDatabase(storage.database)
    event.listen(Session, "after_commit", move)
    try:
        writes = [db.write(worlds.create, name, "generic") for name in "ab"]
        answers = await asyncio.gather(*writes, return_exceptions=True)
    finally:
        event.remove(Session, "after_commit", move)
        await db.close()
    assert [type(answer) for answer in answers] == [CommitInDoubt, CommitInDoubt]


def test_a_file_that_is_moved_without_its_log_keeps_all_that_was_confirmed(tmp_path):
    (tmp_path / "moved").mkdir()
    with Storage(tmp_path / "data") as storage:
        create(storage, "Confirmed")
        (tmp_path / "data" / SQLITE_FILE).rename(tmp_path / "moved" / SQLITE_FILE)
    assert names_in(tmp_path / "moved") == ["Confirmed"]


def a_backup(storage, folder):
    return storage.backups.make(storage.database.url, "manual")


def an_earlier_copy(storage, folder):
    checkpoint(storage)
    cp(storage.database.url.database, folder / "copy")
    create(storage, "Later")
    checkpoint(storage)
    return folder / "copy"


def another_database(storage, folder):
    with Storage(folder / "other") as other:
        create(other, "Saved")
    return folder / "other" / SQLITE_FILE


@pytest.mark.parametrize("put", [cp, os.replace])
@pytest.mark.parametrize("source", [a_backup, an_earlier_copy, another_database])
def test_a_file_that_takes_its_place_stops_the_writing_and_is_not_corrupted(tmp_path, source, put):
    with Storage(tmp_path / "data") as storage:
        create(storage, "Saved")
        file = source(storage, tmp_path)
        create(storage, "Latest")
        put(file, tmp_path / "data" / SQLITE_FILE)
        for _ in range(2):
            with pytest.raises(DatabaseMoved):
                create(storage, "Refused")
    assert names_in(tmp_path / "data") == ["Saved"]
    (log,) = (tmp_path / "data").glob(f"{WAL}.*")
    assert b"Latest" in log.read_bytes()


@pytest.mark.parametrize("content", [b"", b"not a database" * 400], ids=["empty", "other"])
def test_a_file_that_is_emptied_or_spoilt_stops_the_writing(storage, tmp_path, content):
    (tmp_path / "junk").write_bytes(content)
    cp(tmp_path / "junk", tmp_path / "data" / SQLITE_FILE)
    with pytest.raises(DatabaseMoved):
        create(storage, "Refused")


def test_checkpoints_and_maintenance_by_other_programs_are_no_replacement(storage, tmp_path):
    file = tmp_path / "data" / SQLITE_FILE
    with Storage(file.parent) as other:
        for statement in ("ANALYZE", "VACUUM", "CREATE INDEX mine ON worlds (name)"):
            for writer in (other, other, other, storage):
                create(writer, "World")
                checkpoint(writer)
            with closing(sqlite3.connect(file)) as connection:
                connection.execute(statement)
            os.utime(file, (0, 0))
            create(storage, "World")
    # A process that thought itself the last would delete the write-ahead log as it left.
    assert len(tabard_json("worlds", "--data", file.parent)["worlds"]) == 15
    create(storage, "World")


async def test_a_backup_copied_over_a_real_servers_file_is_what_its_next_start_serves(tmp_path):
    with ServerProcess(tmp_path / "data") as served:
        link = served.new_world()["url"]
        async with Client(link) as gm:
            await gm.command("chat.send", {"text": "saved"})
            backup = served.data / "backup"
            with closing(sqlite3.connect(served.data / SQLITE_FILE)) as connection:
                connection.execute("VACUUM INTO ?", [str(backup)])
            await gm.command("chat.send", {"text": "given up"})
            cp(backup, served.data / SQLITE_FILE)
            with pytest.raises(Refusal) as refusal:
                await gm.command("chat.send", {"text": "refused"})
            assert refusal.value.code == "storage_failed"
        async with http_client() as http:
            assert (await http.get(f"{served.url}/healthz")).status_code == 503
        served.process.send_signal(signal.SIGTERM)
        assert served.process.wait(60) == 0
        served.kill()
        served.start()
        async with Client(link) as gm:
            assert gm.seq == 1
            assert (await gm.command("chat.send", {"text": "again"})).seq == 2
