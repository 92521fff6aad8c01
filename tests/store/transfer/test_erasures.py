"""Tests that an erasure removes a name from all that is stored, and breaks nothing."""

import re

import msgpack
import pytest

from tabard.demo.builder import create_demo
from tabard.engine.seats import HOST_SEAT
from tabard.history.redaction import NameRedaction
from tabard.store import entries, snapshots, worlds
from tabard.store.sql.tables import SnapshotRow
from tabard.store.transfer import erasures
from tabard.store.world_replica import WorldReplica
from tabard.systems import registry
from tabard_protocol.api import Erasure
from tests.support.verification.erasure import passes_verification, tables_containing

DEMOS = {"generic": "chapel", "etoiles": "battle", "starwars": "dogfight"}


def load_replica(storage, world):
    with storage.database.reading() as session:
        return WorldReplica(session, world, storage.environment)


def say(storage, world, *texts):
    replica = load_replica(storage, world)
    with storage.database.writing() as session:
        for text in texts:
            replica.execute(session, "chat.send", {"text": text})


def said(storage, world):
    feed = load_replica(storage, world).state.feed
    return [message.body.text for message in feed.latest_for(HOST_SEAT.audience).values()]


def erase(storage, world, **what):
    report = erasures.erase(storage, world, Erasure(**what))
    erasures.purge_wal(storage.database)
    return report


def leaves(value, key=None):
    if isinstance(value, dict):
        for name, child in value.items():
            yield "its keys", name
            yield from leaves(child, name)
    elif isinstance(value, list):
        for child in value:
            yield from leaves(child, key)
    elif isinstance(value, str):
        yield key, value


@pytest.mark.parametrize(
    ("system", "name"), [("generic", "Ysolde"), ("etoiles", "Karg"), ("starwars", "Crecerelle")]
)
def test_a_recorded_battle_still_folds_and_rewinds_without_one_of_its_names(storage, system, name):
    world = create_demo(storage, "fr", system=system, key=DEMOS[system])
    replica = load_replica(storage, world)
    middle = replica.state.seq - 20
    with storage.database.writing() as session:
        snapshots.save(
            session, world, 0, middle, snapshots.pack(replica.log_reader(session).state(middle))
        )
    tail = name.removeprefix("Cre")  # The demo's has an accent.
    files = set() if storage.database.is_shared else {"files"}
    assert {"entries", "messages", "snapshots"} | files <= tables_containing(storage, tail)
    erase(storage, world, name=name)
    assert tables_containing(storage, tail) == set()
    with storage.database.writing() as session:
        replica.execute(session, "history.rewind", {"seq": middle})
        replica.execute(session, "history.undo", {})
    assert passes_verification(storage, world)


@pytest.mark.parametrize("system", DEMOS)
def test_a_person_may_share_a_name_with_any_identifier_of_a_battle(storage, system):
    world = create_demo(storage, "en", system=system, key=DEMOS[system])
    with storage.database.reading() as session:
        log = list(entries.read(session, world, 1, 2**53))
    stored = [side for entry in log for change in entry.changes for side in change[2:] if side]
    stored += [message.body.plain() for entry in log for message in entry.messages]
    free = {"name", "label", "text", "notes", "gm_notes", "author", "speaker", "to", "comment"}

    def identifiers(values):
        # The demos' own names have capitals, and their talk has spaces.
        return [
            (key, text)
            for key, text in leaves(values)
            if key == "secret" or (key not in free and re.fullmatch(r"[#a-z_.0-9]+", text))
        ]

    words = {word for _, text in identifiers(stored) for word in re.findall("[a-z]{2,}", text)}
    words = {word for word in words if not re.fullmatch("[a-f]+", word)}
    assert {"round", "size"} <= words
    redaction = NameRedaction(registry.rulebook(system), "placeholder")
    redaction._matcher._pattern = re.compile(rf"(?<![^\W_])({'|'.join(words)})(?![^\W_])")
    redacted = [redaction.apply(record) for record in stored]
    assert redacted != stored
    assert identifiers(redacted) == identifiers(stored)


@pytest.mark.sqlite_only
def test_no_page_of_a_large_database_keeps_a_name(storage, world):
    say(storage, world, *(f"Zephyrine {'and Zephyrine ' * (n % 97)}{n}" for n in range(400)))
    assert erase(storage, world, name="Zephyrine").messages == 400
    assert tables_containing(storage, "zephyrine") == set()


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen once, between an erasure's search and its write."""

    def arrange(happen):
        search = erasures._search

        def searching(*args):
            monkeypatch.setattr(erasures, "_search", search)
            found = search(*args)
            happen()
            return found

        monkeypatch.setattr(erasures, "_search", searching)

    return arrange


def test_what_is_stored_during_the_search_is_erased_too(storage, world, meanwhile):
    def play_on():
        say(storage, world, "Zephyrine again")
        replica = load_replica(storage, world)
        with storage.database.writing() as session:
            replica.execute(session, "bookmark.create", {"name": "Zephyrine"})
            snapshots.save(session, world, 0, replica.state.seq, snapshots.pack(replica.state))

    say(storage, world, "Hello Zephyrine")
    meanwhile(play_on)
    erase(storage, world, name="Zephyrine")
    assert said(storage, world) == ["Hello …", "… again"]
    assert tables_containing(storage, "zephyrine") == set()


def test_of_two_erasures_at_once_neither_brings_back_the_others(storage, world, meanwhile):
    say(storage, world, "Anne and Zephyrine")
    meanwhile(lambda: erasures.erase(storage, world, Erasure(name="Anne")))
    erase(storage, world, name="Zephyrine")
    assert said(storage, world) == ["… and …"]


def test_a_snapshot_that_cannot_be_searched_is_dropped(storage, world):
    say(storage, world, "Zephyrine", "two")
    with storage.database.writing() as session:
        session.add(SnapshotRow(world=world, seq=1, format=1, state=msgpack.packb("Zephyrine")))
        session.add(SnapshotRow(world=world, seq=2, format=snapshots.FORMAT, state=b"Zephyrine"))
    erase(storage, world, name="Zephyrine")
    assert tables_containing(storage, "zephyrine") == set()


def test_another_world_keeps_the_name(storage, world):
    with storage.database.writing() as session:
        other = worlds.create(session, "Other", "generic")
    for world_id in (world, other):
        say(storage, world_id, "Hello Zephyrine")
    erase(storage, world, name="Zephyrine")
    assert said(storage, world) + said(storage, other) == ["Hello …", "Hello Zephyrine"]


@pytest.mark.sqlite_only
def test_a_reader_that_holds_the_old_pages_is_reported(storage, world, monkeypatch, caplog):
    monkeypatch.setattr(erasures, "_MAX_PURGE_ATTEMPTS", 1)
    say(storage, world, "Zephyrine")
    with storage.database.reading() as session:
        worlds.list_all(session)
        erase(storage, world, name="Zephyrine")
    assert "its files keep what was erased" in caplog.text
    assert tables_containing(storage, "zephyrine") == {"files"}
