"""Tests verifying a log and its snapshots, and repairing a snapshot."""

from dataclasses import replace

import msgpack
import pytest
from sqlmodel import delete, update

from tabard.engine.chat_messages import MessageFeed
from tabard.store import snapshots
from tabard.store.log_verification import verify
from tabard.store.sql.tables import EntryRow, SnapshotRow, WorldRow
from tests.support.worlds.stored import StoredWorld, database_rows


@pytest.fixture
def stored_world(storage, monkeypatch):
    """With snapshots at 3 and at 6, its head."""
    monkeypatch.setattr(snapshots, "INTERVAL_ENTRIES", 3)
    stored_world = StoredWorld(storage).furnish()
    assert verify(storage, stored_world.world, repair=True).repaired == 2
    return stored_world


def spoil(stored_world, statement):
    with stored_world.storage.database.writing() as session:
        session.exec(statement)


def faults(stored_world, **options):
    return verify(stored_world.storage, stored_world.world, **options).faults


def rewrite_last(stored_world, *changes):
    events = msgpack.packb([["token.moved", changes]])
    spoil(stored_world, update(EntryRow).filter_by(seq=6).values(events=events))


def test_a_sound_world_verifies_while_it_is_played(storage, stored_world):
    verdict = verify(
        storage, stored_world.world, progress=lambda _: stored_world.do("chat.send", text="a")
    )
    assert (verdict.entries, verdict.snapshots, verdict.pictures, verdict.faults) == (6, 2, 2, [])


@pytest.mark.parametrize("wrong", ["record", "messages", "bytes"])
def test_a_wrong_snapshot_is_named_and_can_be_repaired(storage, stored_world, wrong):
    state = stored_world.replica.state
    with storage.database.reading() as session:
        earlier = stored_world.replica.log_reader(session).state(5)
    packed, description = {
        "record": (snapshots.pack(earlier), f"differs from the log in tokens {stored_world.hero}"),
        "messages": (
            snapshots.pack(replace(state, feed=MessageFeed())),
            "differs from the log in its messages",
        ),
        "bytes": (b"rot", "cannot be read"),
    }[wrong]
    spoil(stored_world, update(SnapshotRow).filter_by(seq=6).values(state=packed))
    assert faults(stored_world) == [f"The snapshot at entry 6 {description}."]
    running = StoredWorld(storage, stored_world.world)
    assert faults(stored_world, repair=True) == faults(stored_world) == []
    running.do("chat.send", text="A server that had loaded it lets go of it")
    assert running.replica.state == StoredWorld(storage, stored_world.world).replica.state


def test_a_snapshot_past_the_head_is_named_and_can_be_removed(stored_world):
    spoil(stored_world, update(SnapshotRow).filter_by(seq=6).values(seq=9))
    assert faults(stored_world) == ["The snapshot at entry 9 lies past the end of the log."]
    assert faults(stored_world, repair=True) == faults(stored_world) == []


def test_every_gap_is_named(stored_world):
    spoil(stored_world, delete(EntryRow).where(EntryRow.seq.in_([2, 3, 6])))
    assert [fault.partition(",")[0] for fault in faults(stored_world)] == [
        "Entries 2 to 3 are missing",
        "Entry 6 is missing",
    ]


def test_an_entry_past_the_head_is_named(stored_world):
    spoil(stored_world, update(WorldRow).values(head=5))
    assert faults(stored_world)[0].startswith("Entry 6 lies past the world's head")


def test_an_entry_that_does_not_fold_is_named(stored_world):
    rewrite_last(stored_world, ["tokens", stored_world.hero, {"x": 1.5}, {"x": "far"}])
    assert faults(stored_world) == [
        "Entry 6 cannot be folded, nor any later one: it holds an invalid Token."
    ]


def test_each_change_is_checked_against_the_one_before_it(stored_world):
    def step(before, after):
        return ["tokens", stored_world.hero, {"x": before}, {"x": after}]

    rewrite_last(stored_world, step(1.5, 2.0), step(2.0, 2.5))
    assert faults(stored_world) == []
    rewrite_last(stored_world, step(1.5, 2.0), step(1.5, 2.5))
    assert faults(stored_world) == [
        f"Entry 6 expects tokens {stored_world.hero} to have had another x."
    ]


def test_a_repair_does_not_overwrite_a_snapshot_with_a_faulty_log(storage, stored_world):
    rewrite_last(stored_world, ["tokens", stored_world.hero, {"x": 8.0}, {"x": 9.0}])
    before = database_rows(storage)
    assert len(faults(stored_world, repair=True)) == 2
    assert database_rows(storage) == before


def test_a_missing_picture_is_named_with_its_entry(storage, stored_world):
    name = stored_world.pictures[1].name
    storage.pictures.path(name).unlink()
    assert faults(stored_world) == [f"The picture {name}, named by entry 4, is missing or damaged."]
