"""Tests forking a world at an entry."""

from tabard.store import seats, snapshots
from tabard.store.log_verification import verify
from tabard.store.transfer import erasures
from tabard.store.transfer.forks import fork
from tabard.table.timeline.withheld_ranges import withheld_ranges
from tabard_protocol.api import Erasure
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.stored import StoredWorld, database_rows


def forked(source, seq, **options):
    return StoredWorld(source.storage, fork(source.storage, source.world, seq, **options).world)


def test_a_fork_has_the_past_up_to_its_entry_and_then_goes_its_own_way(storage, monkeypatch):
    monkeypatch.setattr(snapshots, "INTERVAL_ENTRIES", 25)
    source = StoredWorld(storage).play_random_commands(1, 90)
    past = source.replays(source.gm)
    copy = forked(source, 60, name="What if")
    copy.do("chat.send", text="Only here")
    assert copy.replays(copy.gm, 60) == past[:61]
    assert source.replays(source.gm) == past
    assert (copy.seats, copy.replica.roster.name) == (source.seats, "What if")
    assert copy.replica.roster.links == set()
    verdict = verify(storage, copy.world)
    assert (verdict.snapshots, verdict.faults) == (2, [])


def test_what_was_withheld_after_the_forks_entry_stays_withheld_in_it(stored_world):
    stored_world.do("history.withhold", first=2, last=2)
    stored_world.do("history.withhold", first=5, last=5)
    stored_world.do("history.withhold", first=7, last=8)
    copy = forked(stored_world, 7)
    assert withheld_ranges(copy.replica.state) == (2, 3, 5, 6, 7, 8)
    assert copy.head == 9
    assert "butler" not in str(copy.replays(copy.anne))
    assert "butler" in str(copy.replays(copy.gm))


def test_a_seat_made_after_the_forks_entry_starts_at_its_head(storage, stored_world):
    with storage.database.writing() as session:
        late = seats.create(session, stored_world.world, "player")
    assert forked(stored_world, 3).replica.roster.seats[late].since == 3
    assert forked(stored_world, 0).head == 0


def test_a_name_erased_during_a_fork_is_not_in_the_fork(storage, stored_world):
    pending = [Erasure(name="Anne")]
    copy = forked(
        stored_world,
        6,
        progress=lambda _: pending and erasures.erase(storage, stored_world.world, pending.pop()),
    )
    assert "Anne" not in str(database_rows(storage))
    assert {row.id for row in database_rows(storage)["worlds"]} == {stored_world.world, copy.world}


def test_a_fork_from_the_future_is_refused_and_leaves_nothing(storage, stored_world):
    before = database_rows(storage)
    with raises_refusal("entry_not_found", seq=7):
        forked(stored_world, 7)
    assert database_rows(storage) == before


def test_a_copy_is_numbered_if_another_world_has_its_name(stored_world):
    names = ["Hiver", "hiver", "Hiver", "n" * 200, "n" * 200]
    made = [forked(stored_world, 1, name=name).replica.roster.name for name in names]
    assert made == ["Hiver", "hiver (2)", "Hiver (3)", "n" * 200, "n" * 190 + " (2)"]
