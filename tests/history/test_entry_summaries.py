"""Tests the words that History has for each entry."""

from dataclasses import replace

import pytest

from tabard.locales import core_words
from tabard.rules.phrase_formatting import format_phrase
from tabard.testing import ANNE, GM, Game
from tabard_protocol.history import EntriesQuery
from tabard_protocol.model import Input
from tabard_protocol.records import COLLECTIONS
from tests.support.samples.sounds import CHIME


def latest(play, seat, language="en"):
    (entry,) = play.history_reader(seat).entries(EntriesQuery(first=play.state.seq)).entries
    return format_phrase(play.system.all_words, entry.text, language)


def test_every_collection_of_a_view_has_words_for_each_way_in_which_it_changes():
    declared = Game("generic").rules.apparent_events
    assert sorted(events.collection for events in declared) == sorted(COLLECTIONS)
    named = {
        f"deed.{name}" for events in declared for name in (events.put, events.patch, events.drop)
    }
    assert named - core_words("events").keys() == set()


def test_a_command_whose_event_has_no_words_cannot_make_an_entry():
    game = Game("generic", sounds=[CHIME.name])
    pause = game.rules.handlers["game.pause"]
    game.rules.handlers["novelty"] = replace(
        pause, args=Input, event="new.thing", decide=lambda *_: None
    )
    with pytest.raises(RuntimeError, match=r"new\.thing"):
        game.do(GM, "novelty")


def test_a_stored_event_that_has_no_words_is_told_by_its_effects(play):
    play.do(GM, "token.move", id=play.orc, x=9, y=9)
    (moved,) = play.log[-1].events
    play.log[-1] = replace(play.log[-1], events=(moved._replace(name="token.flown"),))
    assert latest(play, GM) == "Moved: Orc"


def test_a_player_is_told_of_handouts_bookmarks_music_and_the_rest_by_name(play):
    def told(command, /, **args):
        play.of_kind = play.do(GM, command, **args)
        return latest(play, ANNE)

    assert told("note.create", name="Letter", everyone=True) == "New note: Letter"
    note = play.of_kind
    assert told("note.show", **note) == "Handout shown: Letter"
    assert latest(play, ANNE, "fr") == "Aide de jeu montrée\u00a0: Letter"
    assert told("note.update", **note, name="Will") == "Note changed: Will"
    assert told("note.update", **note, everyone=False) == "Note withdrawn: Will"
    assert told("note.update", **note, everyone=True) == "New note: Will"
    assert told("bookmark.create", name="Clue", shared=True) == "Bookmark: Clue"
    assert told("bookmark.delete", **play.of_kind) == "Bookmark deleted: Clue"
    tune = play.do(GM, "sound.create", title="Boss fight", sound=CHIME.name, duration=90)
    assert told("sound.play", **tune) == "Sound played"
    assert told("sound.stop", **tune) == "Sound stopped"
    assert told("clock.advance", minutes=5) == "Time passed"
    assert told("pin.create", scene=play.hall, x=1, y=1, name="Well") == "New pin: Well"
    assert told("scene.update", id=play.hall, name="Keep") == "Scene changed: Keep"
    assert told("chapter.end") == "Chapter ended"
    assert told("chapter.start", name="Dawn") == "Chapter started"


def test_sharing_a_note_and_showing_it_in_one_click_is_a_handout(play):
    note = play.do(GM, "note.create", name="Letter")
    share = {"name": "note.update", "args": note | {"everyone": True}}
    play.do(GM, "batch", commands=[share, {"name": "note.show", "args": note}])
    assert latest(play, ANNE) == "Handout shown: Letter"
