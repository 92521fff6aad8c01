"""Tests what a player may and may not undo."""

import pytest

from tabard.testing import ANNE, ELOI, GM
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import do_and_get_seq


@pytest.mark.rule(23)
def test_a_player_undoes_only_their_own_and_no_roll(play):
    moved = do_and_get_seq(play, GM, "token.move", id=play.ada, x=2, y=1)
    with raises_refusal("undo_not_yours"):
        play.do(ANNE, "history.undo", seq=moved)
    for text in ("/r 1d20", "/br 1d20", "I hit for [[1d6]]"):
        play.do(ANNE, "chat.send", text=text)
        with raises_refusal("undo_rolled"):
            play.do(ANNE, "history.undo")


@pytest.mark.rule(23)
def test_a_player_cannot_undo_what_showed_them_a_token(play):
    play.do(GM, "scene.update", id=play.hall, vision=True)
    play.do(GM, "token.update", id=play.ada, sight=4.5)
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(ANNE, "history.undo")
    play.do(ANNE, "token.move", id=play.ada, x=4, y=1)
    with raises_refusal("undo_revealed"):
        play.do(ANNE, "history.undo")


@pytest.mark.rule(23)
def test_a_player_cannot_undo_an_edit_of_a_note_that_they_may_no_longer_edit(play):
    note = play.do(GM, "note.create", name="Map", text="North", everyone=True, open=True)["id"]
    play.do(ANNE, "note.update", id=note, base="North", text="South")
    play.do(GM, "note.update", id=note, open=False)
    with raises_refusal("undo_not_yours"):
        play.do(ANNE, "history.undo")
    play.do(GM, "history.undo")
    play.do(ANNE, "history.undo")
    assert play.view(ANNE)["notes"][note]["text"] == "North"


@pytest.mark.rule(23)
def test_a_secret_answer_can_be_taken_back_until_it_reveals_the_others(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[game.prompts()[-1]["id"]])
    game.answer(ANNE, boast="Rock")
    game.do(ANNE, "history.undo")
    game.answer(ANNE, boast="Paper")
    game.answer(ELOI, boast="Rock")
    with raises_refusal("undo_revealed"):
        game.do(ELOI, "history.undo")
    with raises_refusal("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


@pytest.mark.rule(23)
@pytest.mark.parametrize(
    ("since", "code"),
    [
        ("a wall", "wall_in_the_way"),
        ("given away", "undo_not_yours"),
        ("hidden", "token_not_found"),
    ],
)
def test_a_player_cannot_undo_a_move_that_they_could_not_now_make(play, since, code):
    play.do(ANNE, "token.move", id=play.ada, x=3, y=1)
    if since == "a wall":
        play.do(GM, "wall.create", scene=play.hall, x1=2, y1=0, x2=2, y2=9)
    else:
        change = {"hidden": True} if since == "hidden" else {"owner": ELOI.id}
        play.do(GM, "token.update", id=play.ada, **change)
    with raises_refusal(code):
        play.do(ANNE, "history.undo")


def test_an_undo_does_not_break_the_seal_on_a_sheet_or_free_a_held_token(game):
    game.edit(game.bo, ELOI, guard=2)
    edited = game.state.seq
    moved = do_and_get_seq(game, ELOI, "token.move", id=game.bo, x=9, y=9)
    game.begin()
    with raises_refusal("sheet_sealed"):
        game.do(ELOI, "history.undo", seq=edited)
    with raises_refusal("token_held"):
        game.do(ELOI, "history.undo", seq=moved)


def test_a_player_cannot_undo_a_sheet_that_is_no_longer_theirs(game):
    game.edit(game.bo, ELOI, guard=2)
    game.do(GM, "token.update", id=game.bo, owner=ANNE.id)
    with raises_refusal("undo_not_yours"):
        game.do(ELOI, "history.undo")


def test_a_token_that_comes_back_follows_its_sheet_as_it_is_now(hero):
    deleted = do_and_get_seq(hero, ANNE, "token.delete", id=hero.token_id)
    hero.do(GM, "actor.update", id=hero.ada, owner=ELOI.id, name="Eve", sharing="owner")
    hero.spend("Life", 2)
    with raises_refusal("undo_not_yours"):
        hero.do(ANNE, "history.undo")
    hero.do(GM, "history.undo", seq=deleted)
    token = hero.view(ELOI)["tokens"][hero.token_id]
    assert (token["owner"], token["name"], token["bars"][0]["value"]) == (ELOI.id, "Eve", 2)
    assert hero.view(ANNE)["tokens"][hero.token_id]["bars"] == []


def test_a_borrower_takes_back_no_secret_answer_once_the_loan_has_ended(game):
    game.do(GM, "seat.lend", seat=ANNE.id, to=ELOI.id)
    game.begin()
    game.do(ELOI, "prompt.answer", id=game.prompts(ANNE)[0]["id"])
    game.do(GM, "seat.lend", seat=ANNE.id, to=None)
    with raises_refusal("undo_not_yours"):
        game.do(ELOI, "history.undo")


def test_a_player_cannot_redo_a_choice_after_losing_sight_of_what_it_may_aim_at(game):
    game.begin()
    game.answer(ANNE, rival=game.cur)
    game.do(ANNE, "history.undo")
    game.do(GM, "token.update", id=game.cur, hidden=True)
    with raises_refusal("undo_conflict_unseen"):
        game.do(ANNE, "history.redo")
