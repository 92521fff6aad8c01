"""Sounds in archives, forks and checks."""

import io

import pytest

from tabard.formats.archives import Reader
from tabard.store import forks
from tabard.store.storage import Storage
from tabard.store.verifying import verify
from tests.support.copying import Campaign, members, restored, sealed
from tests.support.play import refused
from tests.support.sounds import CHIME, tone


@pytest.fixture
def campaign(storage):
    storage.sounds.write(*CHIME)
    campaign = Campaign(storage, Campaign(storage).world)
    sound = campaign.do("sound.create", title="Chime", sound=CHIME.name, duration=0.1, loop=True)
    campaign.do("sound.play", **sound)
    return campaign


def test_a_sound_plays_on_in_a_restored_world_and_in_a_fork(campaign, storage, tmp_path):
    heard = campaign.replays(campaign.anne)[-1]["sounds"]
    assert len(heard) == 1
    with Storage(tmp_path / "elsewhere") as elsewhere:
        copy = Campaign(elsewhere, restored(elsewhere, campaign.exported()))
        fork = Campaign(storage, forks.fork(storage, campaign.world, 2).world)
        for one in (copy, fork):
            assert one.replays(one.anne)[-1]["sounds"] == heard
            verdict = verify(one.storage, one.world)
            assert (verdict.sounds, verdict.pictures, verdict.faults) == (1, 0, [])


def test_a_damaged_sound_is_reported_and_the_world_still_travels(campaign, storage):
    storage.sounds.path(CHIME.name).write_bytes(tone(pitch=220))
    assert verify(storage, campaign.world).faults == [
        f"The sound {CHIME.name}, named by entry 1, is missing or damaged."
    ]
    archive = campaign.exported()
    assert Reader(io.BytesIO(archive)).manifest.lost_sounds == (CHIME.name,)
    assert Campaign(storage, restored(storage, archive)).head == 2


def test_an_archive_whose_sound_was_swapped_or_moved_is_refused(campaign, storage):
    contents, member = members(campaign.exported()), f"sounds/{CHIME.name}"
    moved = {name.replace("sounds/", "pictures/"): data for name, data in contents.items()}
    for forged in (contents | {member: tone(pitch=220)}, moved):
        with refused("archive_damaged"):
            restored(storage, sealed(forged))
