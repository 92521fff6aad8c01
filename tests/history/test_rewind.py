"""Tests rewinding a world to an earlier entry."""

import pytest

from tabard.table.journal.notes import Note
from tabard.testing import ANNE, ELOI, GM
from tests.support.random_commands.generator import play_random_session
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import do_and_get_seq, undoable_records


def texts(play, seat):
    return [(m["text"], m["retracted"]) for m in play.view(seat)["messages"].values()]


@pytest.mark.rule(24)
@pytest.mark.parametrize("seed", range(2))
def test_a_rewind_gives_that_entrys_world_whatever_was_undone_or_rewound_between(seed):
    *_, play = play_random_session(seed, 150)
    lasting = ("chapters", "bookmarks", "withheld", "hotbar")
    notes = [note for state in play.past.states.values() for note in state.all(Note)]
    players_notes = {note.id for note in notes if note.owner}

    def game(state):
        found = undoable_records(state, excluding=lasting)
        notes = {id: note for id, note in found.get("notes", {}).items() if id not in players_notes}
        return found | {"notes": notes}

    def said(state):
        window = state.feed.latest_for(GM.audience)
        return {
            id
            for id, message in window.items()
            if not (message.body.retracted or message.body.card)
        }

    kept = {name: play.view(GM)[name] for name in lasting}
    for turn in range(25):
        seq = (turn * 37) % (play.state.seq + 1)
        play.do(GM, "history.rewind", seq=seq)
        assert game(play.state) == game(play.past.state(seq))
        assert said(play.state) == said(play.past.state(seq))
    assert {name: play.view(GM)[name] for name in lasting} == kept


@pytest.mark.rule(24)
def test_a_rewind_of_a_rewind_and_its_undo_bring_the_abandoned_stretch_back(play):
    start = play.state.seq
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    end = do_and_get_seq(play, ANNE, "chat.send", text="Here")
    play.do(GM, "history.rewind", seq=start)
    assert (play.at(play.ada), texts(play, ELOI)) == ((1, 1), [("Here", True), ("", False)])
    with raises_refusal("undo_done"):
        play.do(ANNE, "history.undo", seq=end)
    play.do(GM, "history.rewind", seq=end)
    assert (play.at(play.ada), texts(play, ELOI)[:2]) == ((2, 1), [("Here", False), ("", True)])
    play.do(GM, "history.undo")
    assert play.at(play.ada) == (1, 1)
    play.do(GM, "history.undo")
    assert (play.at(play.ada), texts(play, ELOI)[0]) == ((2, 1), ("Here", False))
    with raises_refusal("entry_not_found"):
        play.do(GM, "history.rewind", seq=99)


def test_a_rewind_cannot_be_undone_over_a_later_undo_of_what_it_brought_back(play):
    said = do_and_get_seq(play, ANNE, "chat.send", text="Here")
    play.do(ANNE, "history.undo")
    rewound = do_and_get_seq(play, GM, "history.rewind", seq=said)
    again = do_and_get_seq(play, ANNE, "history.undo", seq=said)
    with raises_refusal("undo_conflict_gm", seq=again):
        play.do(GM, "history.undo", seq=rewound)


def test_what_a_rewind_leaves_in_place_can_still_be_undone(play):
    marked = do_and_get_seq(play, GM, "bookmark.create", name="Early")
    play.do(GM, "history.undo")
    kept = do_and_get_seq(play, GM, "history.withhold", first=1, last=2)
    play.do(GM, "history.rewind", seq=marked)
    play.do(GM, "history.undo", seq=kept)
    assert play.view(GM)["withheld"] == {}
    with raises_refusal("undo_done"):
        play.do(GM, "history.undo", seq=marked)


def journal(play, seat):
    return {note["name"]: note["text"] for note in play.view(seat)["notes"].values()}


@pytest.mark.rule(24)
def test_a_rewind_leaves_a_players_notes_as_they_are_and_takes_back_the_gms(play):
    diary = play.do(ANNE, "note.create", name="Diary", text="Day 1")["id"]
    torn = play.do(ANNE, "note.create", name="Torn")["id"]
    then = play.state.seq
    play.do(ANNE, "note.update", id=diary, text="Day 2", base="Day 1")
    play.do(ANNE, "note.create", name="Suspects", text="The cook", everyone=True)
    play.do(ANNE, "note.delete", id=torn)
    handout = do_and_get_seq(play, GM, "note.create", name="Handout", everyone=True)
    play.do(GM, "history.rewind", seq=then)
    assert journal(play, ANNE) == {"Diary": "Day 2", "Suspects": "The cook"}
    with raises_refusal("undo_done"):
        play.do(GM, "history.undo", seq=handout)
    play.do(GM, "history.rewind", seq=0)
    assert journal(play, ANNE) == {"Diary": "Day 2", "Suspects": "The cook"}


def test_a_player_can_still_undo_what_they_did_to_their_notes_before_a_rewind(play):
    then = play.state.seq
    diary = play.do(ANNE, "note.create", name="Diary", text="Day 1")["id"]
    play.do(ANNE, "note.update", id=diary, text="Day 2", base="Day 1")
    play.do(ANNE, "note.delete", id=diary)
    play.do(GM, "history.rewind", seq=then)
    for expected in ({"Diary": "Day 2"}, {"Diary": "Day 1"}, {}):
        play.do(ANNE, "history.undo")
        assert journal(play, ANNE) == expected
