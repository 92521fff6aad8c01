"""Tests backups: writing, restoring and thinning them."""

import shutil
import sqlite3
from collections import namedtuple
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tabard.demo.builder import create_demo
from tabard.store import seats, worlds
from tabard.store.sql.tables import LibraryFolderRow, WorldRow
from tabard.store.storage import SQLITE_FILE, Storage
from tabard.store.transfer.backups import DAY_SECONDS, Backups
from tabard.store.world_replica import WorldReplica
from tests.support.servers.in_process import eventually
from tests.support.servers.processes import ServerProcess, tabard, tabard_json

OLD_TABLES = Path(__file__).parents[1] / "store/tables-0001.sql"
MONDAY = datetime(2031, 1, 6, 12, tzinfo=UTC).timestamp()


def rows(storage):
    with storage.database.reading() as session:
        return {
            table.name: sorted(map(repr, session.connection().execute(table.select())))
            for table in WorldRow.metadata.sorted_tables
        }


def furnish(storage):
    """A world, a link, and a folder that is stored before the one that holds it."""
    world = create_demo(storage, "fr")
    with storage.database.writing() as session:
        seats.add_link(session, world, seats.create(session, world, "player", "Zoé"))
        session.add_all(LibraryFolderRow(id=id, name=id, folder=None) for id in "ab")
        session.flush()
        session.get(LibraryFolderRow, "a").folder = "b"
    return world


def old_data(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / SQLITE_FILE)) as old:
        old.executescript(OLD_TABLES.read_text(encoding="utf-8"))
    return folder


def revision(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def test_everything_goes_from_sqlite_to_postgresql_and_back_row_for_row(tmp_path, postgres_url):
    first, second, third = (tmp_path / name for name in "abc")
    with Storage(first) as storage:
        world, before = furnish(storage), rows(storage)
    file = tabard_json("backup", "--data", first)["file"]
    there = "--data", second, "--database", postgres_url
    assert tabard_json("recover", file, *there) == {"worlds": [world]}
    with Storage(second, postgres_url) as storage:
        assert rows(storage) == before
    tabard_json("recover", tabard_json("backup", *there)["file"], "--data", third)
    with Storage(third) as storage:
        assert rows(storage) == before
    assert len(before["entries"]) > 20


def test_a_deleted_world_comes_back_beside_the_others_which_nothing_overwrites(storage, tmp_path):
    data, world = ("--data", tmp_path / "data"), furnish(storage)
    file = Path(tabard_json("backup", *data)["file"])
    saved = file.read_bytes()
    with storage.database.writing() as session:
        state = WorldReplica(session, world, storage.environment).state
        worlds.remove(session, world)
        other = worlds.create(session, "Other", "generic")
    refused = tabard("recover", file, *data)
    assert (refused.returncode, "This database is in use" in refused.stderr) == (1, True)
    (back,) = tabard_json("recover", file, "--world", world, *data)["worlds"]
    with storage.database.reading() as session:
        assert {listed.id for listed in worlds.list_all(session)} == {other, back}
        assert (
            WorldReplica(session, back, storage.environment).state.collections == state.collections
        )
    assert file.read_bytes() == saved


@pytest.mark.parametrize("kept", [0, 10, 20_000])
def test_a_backup_that_is_cut_short_is_refused_with_its_cause(storage, tmp_path, kept):
    file = storage.backups.make(storage.database.url, "manual")
    file.write_bytes(file.read_bytes()[:kept])
    done = tabard("recover", file, "--data", tmp_path / "new")
    assert (done.returncode, "is not a whole backup" in done.stderr) == (1, True)
    assert not (tmp_path / "new").exists()


def test_older_tables_are_backed_up_as_they_were_before_they_are_migrated(tmp_path):
    data = old_data(tmp_path / "data")
    for _ in range(2):
        with Storage(data) as storage:
            (file,) = storage.backups.of_kind("upgrade")
    assert revision(file) == "0001" != revision(data / SQLITE_FILE)
    assert len(tabard_json("recover", file, "--data", tmp_path / "again")["worlds"]) == 1
    assert revision(file) == "0001"


def test_without_room_for_that_backup_nothing_is_migrated(tmp_path, monkeypatch):
    data = old_data(tmp_path / "data")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1000))
    with pytest.raises(OSError, match="A backup needs 1 MB free"):
        Storage(data)
    assert revision(data / SQLITE_FILE) == "0001"


def test_ten_weeks_of_daily_backups_are_thinned_to_a_week_and_five_mondays(storage, tmp_path):
    with storage.database.writing() as session:
        session.get(WorldRow, worlds.create(session, "Test", "generic")).created = MONDAY * 1000
    now = MONDAY
    backups = Backups(tmp_path / "backups", lambda: now)
    own = backups.make(storage.database.url, "manual")
    (mine := own.with_name("daily-mine.sqlite")).touch()
    made = []
    for half_day in range(2 * 70 - 1):
        now = MONDAY + half_day * DAY_SECONDS / 2
        made.append(backups.make_if_due(storage.database) is not None)
    assert made == [False, *[False, True] * 69]
    days = [
        (stamp.timestamp() - MONDAY) / DAY_SECONDS for stamp in backups.of_kind("daily").values()
    ]
    assert days == [69, 68, 67, 66, 65, 64, 63, 56, 49, 42, 35]
    assert (own.exists(), mine.exists()) == (True, True)


async def test_a_server_backs_up_at_its_start_what_was_played_on_an_earlier_day(tmp_path):
    data = old_data(tmp_path / "data")
    with closing(sqlite3.connect(data / SQLITE_FILE)) as old, old:
        old.execute("UPDATE worlds SET created = 1")
    with ServerProcess(data):
        await eventually(Backups(data / "backups").last_daily_time)
