"""Tests each demo's recorded battle, and the table that is set again after it."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from tabard.demo import builder as demos
from tabard.engine.seats import HOST_SEAT
from tabard.environment import now
from tabard.rules import Recording
from tabard.store import entries, worlds
from tabard.store.storage import Storage
from tabard.store.world_replica import WorldReplica
from tabard_protocol import Refusal
from tabard_protocol.history import TimelineQuery

SYSTEMS = {"chapel": "generic", "battle": "etoiles", "dogfight": "starwars"}
LURKERS = {"chapel": {"Grave spider"}, "battle": {"Ghouls 3", "Ghouls 4"}, "dogfight": {"Claw"}}
LOSERS = {
    "chapel": {"Grey wolf", "Sentry", "Grave spider"},
    "battle": {"Karg’s Raiders", "Golems", "Nano Statues", "Ghouls 3", "Ghouls 4"},
    "dogfight": {"Fang", "Claw", "Black Tithe"},
}


class Made:
    def __init__(self, storage, session, world, key):
        self.key, self.session = key, session
        self.replica = replica = WorldReplica(session, world, storage.environment)
        self.log = list(entries.read(session, world, 1, replica.state.seq))
        self.players = [seat for seat in replica.roster.seats.values() if seat.role == "player"]
        self.chapters = sorted(
            self.view()["chapters"].values(), key=lambda chapter: chapter["number"]
        )

    @property
    def span(self):
        return {end: self.chapters[1][end] for end in ("first", "last")}

    @property
    def battle(self):
        return self.log[self.span["first"] - 1 : self.span["last"]]

    def view(self, seat=HOST_SEAT, seq=None):
        reader = self.replica.history_reader(self.session, seat)
        return reader.view(reader.state_at(seq or reader.max_seq))


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    with Storage(tmp_path_factory.mktemp("demos")) as storage, ExitStack() as sessions:

        def make(key, language="en"):
            world = demos.create_demo(storage, language, system=SYSTEMS[key], key=key)
            return Made(storage, sessions.enter_context(storage.database.reading()), world, key)

        yield make


@pytest.fixture(scope="module", params=SYSTEMS)
def made(make, request):
    return make(request.param)


def names(view):
    return {token["name"] for token in view["tokens"].values()}


def test_the_recording_is_a_named_chapter_with_rounds_a_critical_bookmarks_and_an_outcome(made):
    assert [bool(chapter["name"]) for chapter in made.chapters] == [True, True, True]
    reader = made.replica.history_reader(made.session, made.players[0])
    kinds = [landmark.kind for landmark in reader.timeline(TimelineQuery(**made.span)).landmarks]
    assert 3 <= kinds.count("round") <= 6
    assert (kinds.count("bookmark"), kinds.count("outcome")) == (2, 1)
    assert "critical" in kinds


def test_the_players_win_as_their_lines_say_and_each_of_them_acts(made):
    end = made.view(seq=made.span["last"])
    fallen = {end["tokens"][c["token"]]["name"] for c in end["combatants"].values() if c["out"]}
    assert fallen >= LOSERS[made.key]
    for seat in made.players:
        commands = {entry.name for entry in made.battle if entry.seat == seat.id}
        assert commands > {"chat.send"}


def test_only_the_gms_replay_shows_the_ambush_before_it_is_sprung(made):
    gm, player = (made.view(seat, made.span["first"] + 6) for seat in (HOST_SEAT, made.players[0]))
    assert names(gm) - names(player) == LURKERS[made.key]
    assert gm["messages"].keys() - player["messages"].keys()
    assert names(made.view(made.players[0], made.span["last"])) == names(gm)


def test_it_took_minutes_and_ended_long_enough_ago_for_a_delayed_spectator(made):
    times = [entry.time for entry in made.log]
    assert times == sorted(times)
    assert 90_000 < made.battle[-1].time - made.battle[0].time < 600_000
    assert now() - 2 * 3600_000 < times[-1] < now() - 1800_000


def test_it_is_the_same_battle_in_french(made, make):
    def course(demo):
        return [(entry.name, entry.faces) for entry in demo.battle]

    assert course(make(made.key, "fr")) == course(made)


def test_the_table_is_then_as_it_would_be_without_a_recording(made, make, monkeypatch):
    bare = replace(demos.find_demo(SYSTEMS[made.key], made.key), recording=None)
    monkeypatch.setattr(demos, "find_demo", lambda *_: bare)

    def table(demo):
        view, seats = demo.view(), demo.replica.roster.seats
        owner = {id: seat.name for id, seat in seats.items()}.get
        tokens = view["tokens"].values()
        return (
            [seat.name for seat in seats.values()],
            {name: len(view[name]) for name in view.keys() - {"messages", "chapters", "bookmarks"}},
            sorted(str((t["name"], t["x"], t["y"], t["bars"], owner(t["owner"]))) for t in tokens),
            [encounter["round"] for encounter in view["encounters"].values()],
            view["settings"],
            max(view["messages"].values(), key=lambda message: message["seq"])["text"],
        )

    unrecorded = make(made.key)
    assert table(made) == table(unrecorded)
    assert len(unrecorded.chapters) == 1
    assert not any(message["retracted"] for message in made.view()["messages"].values())


def test_a_recording_that_is_refused_leaves_no_world(tmp_path, monkeypatch):
    broken = Recording(lambda troupe: troupe.act(troupe.player("Anne"), "chapter.end"))
    monkeypatch.setattr(demos, "GENERIC_DEMO", replace(demos.GENERIC_DEMO, recording=broken))
    with Storage(tmp_path) as storage:
        with pytest.raises(Refusal, match="GM"):
            demos.create_demo(storage, "en")
        with storage.database.reading() as session:
            assert worlds.list_all(session) == []
