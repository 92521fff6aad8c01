"""Tests that an erasure reaches the backups that Tabard makes by itself."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tabard.store import snapshots, worlds
from tabard.store.files import upload_references
from tabard.store.storage import SQLITE_FILE, Storage
from tabard.store.transfer import backup_erasures, backups, erasures, forks
from tabard.store.world_replica import WorldReplica
from tabard_protocol.api import Erasure
from tests.support.release_fixtures import kept_worlds
from tests.support.samples.sounds import CHIME
from tests.support.verification.erasure import passes_verification
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.stored import StoredWorld


def erase(storage, world, **what):
    return erasures.erase(storage, world, Erasure(**what))


def back_up(storage, occasion="daily"):
    return storage.backups.make(storage.database.url, occasion)


def holds(file, text):
    return text.encode() in file.read_bytes()


def reopened(backup, folder):
    folder.mkdir()
    shutil.copy(backup, folder / SQLITE_FILE)
    return Storage(folder)


@pytest.fixture
def erasable_things(stored_world):
    """Each kind of thing that can be erased, as its erasure and the text that shows it."""
    stored_world.storage.sounds.write(*CHIME)
    stored_world.do("sound.create", title="Chime", sound=CHIME.name, duration=1)
    stored_world.do("token.update", id=stored_world.hero, name="Zephyrine")
    said = stored_world.do("chat.send", text="/r 1d6 # 4 Elm Row")
    with stored_world.storage.database.writing() as session:
        state = stored_world.replica.state
        snapshots.save(session, stored_world.world, 0, state.seq, snapshots.pack(state))
    return {
        "message": (said["id"], "Elm Row"),
        "name": ("Zephyrine",) * 2,
        "picture": (stored_world.pictures[0].name,) * 2,
        "sound": (CHIME.name,) * 2,
    }


def test_what_is_erased_leaves_the_automatic_backups_which_still_recover(
    storage, stored_world, erasable_things, tmp_path
):
    *automatic, manual = (back_up(storage, name) for name in ("daily", "upgrade", "manual"))
    untouched = manual.read_bytes()
    for kind, (what, text) in erasable_things.items():
        assert [holds(file, text) for file in automatic] == [True, True]
        erase(storage, stored_world.world, **{kind: what})
        assert [holds(file, text) for file in automatic] == [False, False]
    assert set(storage.backups.folder.iterdir()) == {*automatic, manual}
    assert manual.read_bytes() == untouched
    assert storage.sounds.stored_path(CHIME.name) is None
    assert storage.pictures.stored_path(stored_world.pictures[0].name) is None
    with reopened(automatic[0], tmp_path / "recovered") as recovered:
        recovered.pictures.add(stored_world.pictures[1])
        assert passes_verification(recovered, stored_world.world)
        seen = StoredWorld(recovered, stored_world.world).replays(stored_world.anne)
    assert seen == stored_world.replays(stored_world.anne)


def test_a_deleted_fork_is_erased_in_but_no_living_fork_or_other_world(
    storage, stored_world, erasable_things, tmp_path
):
    head, picture = stored_world.head, stored_world.pictures[0].name
    deleted, living = (forks.fork(storage, stored_world.world, head).world for _ in range(2))
    stranger = StoredWorld(storage, seed=1).furnish()
    stranger.do("token.update", id=stranger.hero, name="Zephyrine")
    backup = back_up(storage)
    for world in (deleted, stranger.world):
        upload_references.delete_world(storage, world)
    erase(storage, stored_world.world, name="Zephyrine")
    with (
        reopened(backup, tmp_path / "recovered") as recovered,
        recovered.database.reading() as session,
    ):
        named = {
            world.id
            for world in worlds.list_all(session)
            for token in WorldReplica(session, world.id, recovered.environment)
            .state.records("tokens")
            .values()
            if token.name == "Zephyrine"
        }
    assert named == {living, stranger.world}
    for world in (stored_world.world, living):
        erase(storage, world, picture=picture)
    assert (picture in storage.pictures, bool(storage.pictures.stored_path(picture))) == (
        False,
        True,
    )


def test_what_only_a_backup_still_holds_can_be_erased_again(
    storage, stored_world, erasable_things, tmp_path
):
    backup = back_up(storage)
    shutil.move(backup, tmp_path / "away")
    erase(storage, stored_world.world, name="Zephyrine")
    shutil.move(tmp_path / "away", backup)
    assert erase(storage, stored_world.world, name="Zephyrine", preview=True).entries == 0
    assert holds(backup, "Zephyrine")
    erase(storage, stored_world.world, name="Zephyrine")
    assert not holds(backup, "Zephyrine")
    assert erase(storage, stored_world.world, name="Zephyrine").entries == 0


def test_an_erasure_that_a_backup_holds_up_says_so_and_is_finished_later(
    storage, stored_world, erasable_things, monkeypatch, caplog
):
    backup = back_up(storage)
    monkeypatch.setattr(backups, "_BUSY_TIMEOUT_SECONDS", 0)
    with closing(sqlite3.connect(backup)) as other, raises_refusal("erasure_unfinished"):
        other.execute("BEGIN IMMEDIATE")
        erase(storage, stored_world.world, name="Zephyrine")
    assert "locked" in caplog.text
    caplog.clear()
    assert "Zephyrine" not in str(
        StoredWorld(storage, stored_world.world).replays(stored_world.anne)
    )
    assert holds(backup, "Zephyrine")
    backup_erasures.resume(storage)
    assert not holds(backup, "Zephyrine")
    assert list(storage.backups.folder.iterdir()) == [backup]


def test_a_backup_that_is_damaged_or_still_being_made_goes(
    storage, stored_world, erasable_things, monkeypatch
):
    damaged, copy = back_up(storage, "upgrade"), backups.copy_to_file
    damaged.write_bytes(damaged.read_bytes()[100:])

    def copy_then_erase(*args):
        copy(*args)
        erase(storage, stored_world.world, name="Zephyrine")

    monkeypatch.setattr(backups, "copy_to_file", copy_then_erase)
    with pytest.raises(FileNotFoundError):
        back_up(storage)
    assert list(storage.backups.folder.iterdir()) == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("revision", ["0001", "0003"])
def test_a_backup_from_before_an_upgrade_is_erased_in_and_stays_as_old(tmp_path, revision):
    if revision == "0001":
        with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as old:
            old.executescript((Path(__file__).parents[1] / "tables-0001.sql").read_text("utf-8"))
    else:
        shutil.unpack_archive(
            kept_worlds.KEPT_WORLDS_FOLDER / "0.1.0/chapel" / kept_worlds.DATA, tmp_path
        )
    with Storage(tmp_path) as storage:
        (backup,) = storage.backups.of_kind("upgrade")
        with storage.database.reading() as session:
            (world,) = (found.id for found in worlds.list_all(session))
            _, player, *_ = WorldReplica(session, world, storage.environment).roster.seats.values()
        with closing(sqlite3.connect(backup)) as old:
            said = "SELECT id, body FROM messages ORDER BY seq DESC"
            message, body = old.execute(said).fetchone()
            assert holds(backup, player.name)
            erase(storage, world, message=message)
            assert body not in backup.read_bytes()
            erase(storage, world, name=player.name)
            assert not holds(backup, player.name)
            assert old.execute("SELECT * FROM alembic_version").fetchall() == [(revision,)]
        upload_references.tidy(storage)
        assert passes_verification(storage, world)
