"""Tests sounds in archives, forks and checks."""

import io

import pytest

from tabard.formats.archives import ArchiveReader
from tabard.store.log_verification import verify
from tabard.store.storage import Storage
from tabard.store.transfer import forks
from tests.support.samples.sounds import CHIME, tone
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.stored import StoredWorld, archive_members, build_archive, restore_archive


@pytest.fixture
def stored_world(storage):
    storage.sounds.write(*CHIME)
    stored_world = StoredWorld(storage, StoredWorld(storage).world)
    sound = stored_world.do(
        "sound.create", title="Chime", sound=CHIME.name, duration=0.1, loop=True
    )
    stored_world.do("sound.play", **sound)
    return stored_world


def test_a_sound_plays_on_in_a_restored_world_and_in_a_fork(stored_world, storage, tmp_path):
    heard = stored_world.replays(stored_world.anne)[-1]["sounds"]
    assert len(heard) == 1
    with Storage(tmp_path / "elsewhere") as elsewhere:
        copy = StoredWorld(elsewhere, restore_archive(elsewhere, stored_world.exported()))
        fork = StoredWorld(storage, forks.fork(storage, stored_world.world, 2).world)
        for duplicate in (copy, fork):
            assert duplicate.replays(duplicate.anne)[-1]["sounds"] == heard
            verdict = verify(duplicate.storage, duplicate.world)
            assert (verdict.sounds, verdict.pictures, verdict.faults) == (1, 0, [])


def test_a_damaged_sound_is_reported_and_the_world_still_travels(stored_world, storage):
    storage.sounds.path(CHIME.name).write_bytes(tone(pitch=220))
    assert verify(storage, stored_world.world).faults == [
        f"The sound {CHIME.name}, named by entry 1, is missing or damaged."
    ]
    archive = stored_world.exported()
    assert ArchiveReader(io.BytesIO(archive)).manifest.lost_sounds == (CHIME.name,)
    assert StoredWorld(storage, restore_archive(storage, archive)).head == 2


def test_an_archive_whose_sound_was_swapped_or_moved_is_refused(stored_world, storage):
    contents, member = archive_members(stored_world.exported()), f"sounds/{CHIME.name}"
    moved = {name.replace("sounds/", "pictures/"): data for name, data in contents.items()}
    for forged in (contents | {member: tone(pitch=220)}, moved):
        with raises_refusal("archive_damaged"):
            restore_archive(storage, build_archive(forged))
