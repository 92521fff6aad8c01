"""Tests the history reader: seeking, stepping, entry summaries and the timeline."""

from dataclasses import replace

import pytest

from tabard.engine import views
from tabard.engine.seats import Seat
from tabard.history.entry_summaries import visible_names
from tabard.locales import core_words
from tabard.rules.phrase_formatting import format_phrase
from tabard.table.timeline.chapters import LONG_PAUSE_MS
from tabard.testing import ANNE, ELOI, GM, SEATS, SPECTATOR, Game
from tabard_protocol.api import Watch
from tabard_protocol.history import EntriesQuery, StepsQuery, TimelineQuery
from tabard_protocol.phrases import Phrase
from tests.support.random_commands.generator import play_random_session
from tests.support.samples.sounds import CHIME
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal
from tests.support.worlds.replay import assert_steps_match_seeks, replayed_view

DIRECTOR = Seat("seat-director", "spectator", "Director", "#a9b8d8", Watch(director=True))


def listed(play, seat, **query):
    found = play.history_reader(seat).entries(EntriesQuery(**query)).entries
    return [
        (entry.author, format_phrase(play.system.all_words, entry.text, "en")) for entry in found
    ]


def marks(play, seat):
    found = play.history_reader(seat).timeline(TimelineQuery()).landmarks
    return [
        (landmark.kind, format_phrase(play.system.all_words, landmark.text, "en"))
        for landmark in found
    ]


def later(play, milliseconds):
    now = play.environment.now
    play.environment = replace(play.environment, now=lambda: now() + milliseconds)


@pytest.mark.rule(25)
@pytest.mark.parametrize("seed", range(3))
def test_steps_and_steps_back_pass_through_exactly_the_views_that_seeking_gives(seed):
    *_, play = play_random_session(seed, 130)
    head = play.state.seq
    play.do(GM, "history.withhold", first=head // 2, last=head // 2 + 9)
    for seat in (*SEATS, DIRECTOR, replace(ANNE, since=head // 3)):
        assert_steps_match_seeks(play, seat)


@pytest.mark.rule(26)
def test_a_withheld_stretch_and_what_was_said_in_it_are_for_gms_alone():
    play = InMemoryWorld()
    ghost = play.token(play.scene(), "Ghost", hidden=True)
    before = play.state.seq
    play.do(GM, "token.update", id=ghost, hidden=False)
    play.do(GM, "chat.send", text="/r 1d20min20 # Ghost")
    play.do(GM, "bookmark.create", name="Slip", shared=True)
    play.do(GM, "token.update", id=ghost, hidden=True)
    kept = play.do(GM, "history.withhold", first=before + 1, last=before + 3)["id"]
    play.do(GM, "history.rewind", seq=before)

    def everything(seat):
        reader = play.history_reader(seat)
        told = [replayed_view(play, seat, seq) for seq in range(play.state.seq + 1)]
        told += [reader.steps(StepsQuery(after=seq)) for seq in range(play.state.seq)]
        return repr([*told, reader.entries(EntriesQuery()), marks(play, seat)])

    assert "Ghost" in everything(GM)
    assert "Ghost" not in everything(ANNE) + everything(SPECTATOR)
    assert ("bookmark", "Slip") not in marks(play, ANNE)
    assert play.history_reader(ANNE).timeline(TimelineQuery()).withheld == (
        (before + 1, before + 3),
    )
    play.do(GM, "history.release", id=kept)
    assert "Ghost" in everything(ANNE)


def test_a_stretch_must_run_forwards_over_entries_that_exist():
    play = InMemoryWorld()
    play.scene()
    with raises_refusal("stretch_backwards"):
        play.do(GM, "history.withhold", first=2, last=1)
    with raises_refusal("entry_not_found", seq=3):
        play.do(GM, "history.withhold", first=1, last=3)


@pytest.mark.rule(25)
def test_a_newcomer_does_not_replay_the_secrets_of_a_team_that_they_were_not_yet_on():
    game = Game("generic", sounds=[CHIME.name])
    game.actor("character", "Plan", owner=ELOI, traits={"sharing": "team"})
    game.do(GM, "chat.send", text="Welcome")
    newcomer = replace(ANNE, since=game.state.seq)
    assert len(replayed_view(game, ANNE, game.state.seq - 1)["actors"]) == 1
    assert replayed_view(game, newcomer, game.state.seq - 1)["actors"] == {}
    assert replayed_view(game, newcomer, game.state.seq) == game.view(ANNE)


def test_a_player_is_told_the_effects_of_others_entries_and_neither_their_cause_nor_their_fate():
    play = InMemoryWorld()
    orc = play.token(play.scene(), "Orc", hidden=True)
    play.do(GM, "token.update", id=orc, hidden=False)
    play.do(GM, "token.move", id=orc, x=9, y=9)
    play.do(GM, "token.update", id=orc, hidden=True)
    play.do(GM, "history.undo", seq=5)
    play.do(ELOI, "chat.send", text="/r 1d6")
    assert listed(play, ANNE) == [
        (ELOI.name, "Roll"),
        (None, "Removed: Orc"),
        (None, "Moved: Orc"),
        (None, "Placed: Orc"),
        (None, "Scene shown: Hall"),
    ]
    assert listed(play, GM, limit=3)[1:] == [(GM.name, "Undo: Orc"), (GM.name, "Changed: Orc")]
    for seat, undone in ((ANNE, []), (GM, [5])):
        entries = play.history_reader(seat).entries(EntriesQuery()).entries
        assert [entry.seq for entry in entries if entry.undone] == undone
        assert [entry.target for entry in entries if entry.target] == undone
        timeline = play.history_reader(seat).timeline(TimelineQuery())
        assert timeline.abandoned == tuple((seq, seq) for seq in undone)


def test_an_entry_summary_does_not_name_a_token_for_being_secretly_in_a_fight(game):
    game.begin()
    listed = {combatant["token"]: id for id, combatant in game.view(GM)["combatants"].items()}
    game.do(GM, "combatants.update", ids=[listed[game.cur]], hidden=True)
    keys = [("combatants", listed[token]) for token in (game.cur, game.bo)]
    assert visible_names(game.rules, keys, game.state, game.state, ANNE.audience) == ["Bo"]


def test_pages_of_entries_join_up(monkeypatch):
    monkeypatch.setattr("tabard.history.reader._MAX_SCANNED_ENTRIES", 11)
    *_, play = play_random_session(0, 90)
    seqs, before = [], play.state.seq + 1
    while before:
        page = play.history_reader(GM).entries(EntriesQuery(before=before, limit=7 + len(seqs) % 9))
        seqs, before = [*seqs, *(entry.seq for entry in page.entries)], page.before
    others_own = {e.seq for e in play.log if e.name.startswith("hotbar.") and e.seat != GM.id}
    assert seqs == [seq for seq in range(play.state.seq, 0, -1) if seq not in others_own]


def test_a_search_finds_words_and_characters_whatever_their_accents_but_no_secret(game):
    game.do(GM, "token.update", id=game.cur, hidden=True, name="Œil Maléfique")
    game.do(GM, "token.move", id=game.cur, x=9, y=9)
    game.do(ELOI, "chat.send", text="/w gm l’épée maudite")
    game.strike(ANNE, game.ada, game.bo, [6])
    assert listed(game, GM, text="oeil MALEFIQUE")[0] == (GM.name, "Moved: Œil Maléfique")
    assert listed(game, GM, text="l'epee") == [(ELOI.name, "Message")]
    assert listed(game, ANNE, text="maléfique") == listed(game, ANNE, text="maudite") == []
    assert listed(game, SPECTATOR, text="bo strikes") == [(ANNE.name, "Ada strikes Bo")]


def test_the_timeline_marks_what_its_reader_saw():
    game = Game("generic", sounds=[CHIME.name])
    lair = game.scene(active=False, name="Lair")
    for scene in (game.map, lair):
        fighters = [game.token(scene)]
        game.do(GM, "encounter.create", scene=scene, kind="combat", tokens=fighters)
        game.next()
        game.next()
    for text, faces in (("/r 1d20", [20]), ("/gmr 1d20", [1]), ("/r 2d20kl", [20, 7])):
        game.do(ELOI, "chat.send", faces, text=text)
    game.do(ANNE, "bookmark.create", name="Mine", seq=2)
    game.do(GM, "encounter.end", id=game.encounter(ANNE)["id"])
    game.do(GM, "history.rewind", seq=3)
    rounds, critical = (
        [("round", "Round 1"), ("round", "Round 2")],
        ("critical", f"Critical: {ELOI.name}"),
    )
    ending = [("outcome", "Encounter ended"), ("rewind", "Rewind")]

    def without_initiative(seat):
        return [landmark for landmark in marks(game, seat) if "nitiative" not in landmark[1]]

    hall = ("scene", "Hall")
    assert without_initiative(ANNE) == [("bookmark", "Mine"), hall, *rounds, critical, *ending]
    assert without_initiative(GM) == [hall, *rounds * 2, critical, critical, *ending]


def test_the_timeline_marks_a_fights_phases(game):
    game.system.all_words["phase.blows"] = ("Blows", "Coups")
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    assert marks(game, SPECTATOR)[1:] == [("round", "Round 1"), ("phase", "Round 1: Blows")]


def test_a_systems_own_words_tell_its_criticals():
    game = Game("starwars", sounds=[CHIME.name])
    for faces in ([20], [7]):
        game.do(ANNE, "starwars.test", faces, score=2, difficulty=5)
    assert [kind for kind, _ in marks(game, ELOI)] == ["scene", "critical"]


def test_chapters_follow_the_gm_and_long_pauses_and_outlast_an_undo():
    play = InMemoryWorld()
    orc = play.token(play.scene())
    play.do(GM, "chapter.end")
    with raises_refusal("chapter_none"):
        play.do(GM, "chapter.end")
    later(play, LONG_PAUSE_MS)
    play.do(GM, "chapter.start", name="The ford")
    later(play, LONG_PAUSE_MS - 2000)
    play.do(GM, "token.move", id=orc, x=2, y=2)
    later(play, LONG_PAUSE_MS)
    play.do(GM, "token.move", id=orc, x=3, y=3)
    play.do(GM, "history.undo")
    play.do(GM, "chapter.rename", id="opening", name="Prologue")
    chapters = sorted(
        play.view(SPECTATOR)["chapters"].values(), key=lambda chapter: chapter["number"]
    )
    assert [(chapter["name"], chapter["first"], chapter["last"]) for chapter in chapters] == [
        ("Prologue", 1, 4),
        ("The ford", 5, 6),
        (None, 7, None),
    ]


def test_a_bookmark_is_its_authors_unless_a_gm_shares_it():
    play = InMemoryWorld()
    own = play.do(ANNE, "bookmark.create", name="Mine")["id"]
    shared = play.do(GM, "bookmark.create", name="Ours", shared=True)["id"]
    seen = [set(play.view(seat)["bookmarks"]) for seat in (ANNE, GM, SPECTATOR)]
    assert seen == [{own, shared}, {shared}, {shared}]
    with raises_refusal("gm_only"):
        play.do(ANNE, "bookmark.create", name="Ours", shared=True)
    with raises_refusal("not_owner"):
        play.do(ANNE, "bookmark.delete", id=shared)
    with raises_refusal("bookmark_not_found"):
        play.do(ELOI, "bookmark.delete", id=own)


def test_every_kind_of_entry_has_its_own_words():
    first = {
        play.log[-1].events[0].name for seed in range(2) for play in play_random_session(seed, 200)
    }
    assert [name for name in first if f"deed.{name}" not in core_words("events")] == []


def test_the_server_words_french_as_the_page_does():
    words = {"hit": ("", "Coup de {who} : {n} {n|point|points} à {all}, reste {left} !")}
    values = {"who": "Éloi", "n": 1.5, "all": ("A", "B", "C"), "left": None}
    said = format_phrase(words, Phrase(key="hit", values=values), "fr")
    assert said == "Coup d’Éloi\u00a0: 1,5 point à A, B et C, reste ?\u00a0!"


@pytest.mark.rule(27)
def test_what_each_kind_of_spectator_sees_of_the_map():
    game = Game("generic", sounds=[CHIME.name])
    life = [("resource", "Life", {"value": 3, "max": 9})]
    ada = game.place(game.actor("character", "Ada", ANNE, life, {"sharing": "team"}))
    ghost = game.token(game.map, "Ghost", hidden=True)
    game.token(game.scene(active=False), "Dragon")
    game.do(ANNE, "chat.send", text="/t psst")

    def seen(**watch):
        view = views.build_view(
            game.rules, game.state, replace(SPECTATOR, watch=Watch(**watch)).audience
        )
        assert view["actors"] == view["messages"] == {}
        return {id: len(token["bars"]) for id, token in view["tokens"].items()}

    assert (seen(), seen(team="foes"), seen(director=True)) == (
        {ada: 1},
        {ada: 0},
        {ada: 1, ghost: 0},
    )
    game.do(GM, "team.join", seat=ELOI.id, team="foes")
    assert (seen(), seen(team="party")) == ({ada: 0}, {ada: 1})
