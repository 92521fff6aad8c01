"""Tests that cards and rolls made in a preparation name only what players knew before it."""

import pytest

from tabard.engine.chat_messages import Message
from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.worlds.preparation import OTHERS, alone, everything, story


def newcomer(game):
    return game.place(game.actor("duellist", "SLIP", items=[("blade", "Épée", {})]), 4.5)


def renamed(game):
    game.do(GM, "token.update", id=game.cur, name="SLIP")
    return game.cur


def speaker(game, seat):
    return list(game.view(seat)["messages"].values())[-1]["speaker"]


@pytest.mark.parametrize("stranger", [newcomer, renamed])
def test_a_monster_that_is_tried_out_and_then_hidden_is_in_no_card_and_no_roll(game, stranger):
    with alone(game):
        monster = stranger(game)
        game.reload()
        game.strike(GM, monster, game.ada, [6])
        game.strike(GM, game.ada, monster, [6])
        game.do(GM, "history.undo")
        game.do(GM, "chat.send", text="/r 1d20 # Weather", speaker=monster)
        game.do(GM, "token.update", id=monster, hidden=True)
    assert (game.cards(ANNE), game.cards(SPECTATOR)) == ([], [])
    assert "SLIP" not in everything(game, *OTHERS) + repr(game.view(ANNE))
    assert "Weather" in story(game, ANNE)
    assert (game.read(GM, 0)[0], speaker(game, GM)) == ("SLIP strikes Ada", "SLIP")
    assert {type(sent) for entry in game.log for sent in entry.messages} == {Message}


def test_a_monster_that_is_unveiled_and_strikes_in_one_entry_is_in_no_card(game):
    game.do(GM, "token.update", id=game.cur, hidden=True)
    blow = {"action": "strike", "tokens": [game.cur], "target": game.ada}
    commands = [
        {"name": "token.update", "args": {"id": game.cur, "hidden": False}},
        {"name": "action.take", "args": blow | {"item": game.item(game.cur, "Épée")["id"]}},
    ]
    with alone(game):
        game.do(GM, "batch", commands=commands)
    assert (len(game.cards(GM)), game.cards(ANNE)) == (1, [])


def test_those_whom_players_already_knew_are_named_even_if_they_then_go(game):
    with alone(game):
        game.strike(GM, game.cur, game.ada, [6])
        game.do(GM, "chat.send", text="/r 1d20", speaker=game.cur)
        game.do(GM, "token.delete", id=game.cur)
    assert (game.read(ANNE)[0], speaker(game, ANNE)) == ("Cur strikes Ada", "Cur")


def test_the_party_is_named_on_a_scene_that_is_new(game):
    sheets = [game.view(GM)["tokens"][token]["actor"] for token in (game.ada, game.bo)]
    with alone(game):
        game.map = game.scene()
        game.strike(GM, *map(game.place, sheets), [6])
    assert game.read(ANNE)[0] == "Ada strikes Bo"


def test_a_gm_who_chooses_to_speak_as_a_new_token_names_it(game):
    with alone(game):
        game.do(GM, "chat.send", text="/ic Come to the mill", speaker=newcomer(game))
    assert speaker(game, ANNE) == "SLIP"


def test_a_new_token_is_named_once_somebody_has_been_there_to_see_it(game):
    with alone(game):
        monster = newcomer(game)
    game.do(GM, "chat.send", text="Good evening")
    with alone(game):
        game.strike(GM, monster, game.ada, [6])
    assert game.read(ANNE)[0] == "SLIP strikes Ada"


def test_a_question_left_by_a_trial_has_the_monsters_present_name_and_goes_with_an_undo(game):
    with alone(game):
        monster = newcomer(game)
        game.strike(GM, monster, game.ada, [1, 2])
        trial = game.state.seq
        game.do(GM, "token.update", id=monster, name="Beggar")
    assert [game.word(asked["text"]) for asked in game.prompts(ANNE)] == ["Beggar strikes Ada"]
    game.do(GM, "history.undo", seq=trial)
    assert game.prompts(ANNE) == []
