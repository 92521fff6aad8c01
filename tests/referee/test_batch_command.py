"""Tests the batch command, which makes one entry of several commands."""

from dataclasses import replace

import pytest

from tabard.table.timeline.chapters import LONG_PAUSE_MS
from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import undoable_records


def step(name, /, id_from=None, **args):
    return {"name": name, "args": args, "id_from": id_from}


def test_sharing_and_showing_a_note_is_one_entry_that_one_undo_takes_back(play):
    note = play.do(GM, "note.create", name="Letter", text="Flee.")["id"]
    before = play.state
    commands = [step("note.update", id=note, everyone=True), step("note.show", id=note)]
    play.do(GM, "batch", commands=commands)
    assert play.state.seq == before.seq + 1
    assert play.view(ANNE)["notes"][note]["shown"] == play.state.time
    play.do(GM, "history.undo")
    assert (play.view(ANNE)["notes"], undoable_records(play.state)) == (
        {},
        undoable_records(before),
    )


def test_a_command_takes_the_id_of_an_earlier_one_and_sees_its_consequences(hero):
    commands = [
        step("actor.create", kind="character", name="Bo", owner=ELOI.id),
        step("actor.place", id_from=0, scene=hero.map, x=4.5, y=4.5),
        step("actor.update", id_from=0, name="Bob"),
    ]
    made, placed, _ = hero.do(GM, "batch", commands=commands)["results"]
    token = hero.view(ELOI)["tokens"][placed["ids"][0]]
    assert (token["actor"], token["owner"], token["name"]) == (made["id"], ELOI.id, "Bob")


@pytest.mark.parametrize("id_from", [0, 1, 7])
def test_an_id_comes_only_from_an_earlier_command_that_gave_one(play, id_from):
    commands = [step("game.pause", paused=True), step("token.delete", id_from=id_from)]
    with raises_refusal("argument_invalid", field="id_from"):
        play.do(GM, "batch", commands=commands)


def test_one_refusal_refuses_the_whole_batch(play):
    before = play.state
    with raises_refusal("slot_empty"):
        filled = step("hotbar.set", place=1, label="Die", text="/r 1d6")
        play.do(ANNE, "batch", commands=[filled, step("hotbar.move", place=2, to=3)])
    assert play.state is before


def test_no_refusal_can_follow_a_roll_and_cancel_it(play):
    roll, pause = step("chat.send", text="/r 1d20"), step("game.pause", paused=True)
    with raises_refusal("batch_rolls"):
        play.do(GM, "batch", commands=[roll, pause])
    play.do(GM, "batch", commands=[pause, roll])
    assert len(play.log[-1].faces) == 1


def test_a_player_strikes_several_targets_in_one_entry_less_those_that_are_refused(game):
    blade = {"action": "strike", "tokens": [game.ada], "item": game.item(game.ada, "Épée")["id"]}
    commands = [step("action.take", **blade, target=id) for id in (game.bo, "gone", game.cur)]
    before = game.state.seq
    result = game.do(ANNE, "batch", [6, 6], commands=commands, skip_refused=True)
    assert [(r["index"], r["code"]) for r in result["refused"]] == [(1, "target_not_found")]
    assert [game.read(ANNE, index)[0] for index in (0, 1)] == ["Ada strikes Bo", "Ada strikes Cur"]
    assert (game.state.seq, game.log[-1].faces) == (before + 1, (6, 6))
    with raises_refusal("target_not_found"):
        game.do(ANNE, "batch", commands=commands[1:2], skip_refused=True)


@pytest.mark.parametrize(
    "name", ["token.move", "token.update", "door.set", "action.take", "scene.create"]
)
def test_a_player_cannot_try_things_out_in_a_batch(play, name):
    with raises_refusal("batch_excludes", name=name):
        play.do(ANNE, "batch", commands=[step(name)])


def test_each_command_keeps_its_own_rights(play):
    with raises_refusal("passage_gm_only"):
        play.do(ANNE, "batch", commands=[step("note.create", name="Mine", text="[gm]No[/gm]")])
    with raises_refusal("read_only"):
        play.do(SPECTATOR, "batch", commands=[step("note.create", name="Mine")])


@pytest.mark.parametrize("name", ["batch", "history.undo", "history.rewind", "nonsense"])
def test_a_batch_holds_no_batch_undo_or_rewind(play, name):
    with raises_refusal("batch_excludes", name=name):
        play.do(GM, "batch", commands=[step(name)])


def test_a_batch_after_a_long_pause_starts_one_chapter(play):
    later = play.state.time + LONG_PAUSE_MS
    play.environment = replace(play.environment, now=lambda: later)
    play.do(GM, "batch", commands=[step("note.create", name=name) for name in "AB"])
    assert len(play.view(GM)["chapters"]) == 2
