"""Tests History's words for turns and for bars."""

import pytest

from tabard.rules.phrase_formatting import format_phrase
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, Game
from tabard_protocol.history import EntriesQuery


def latest(game, seat, language="en", **query):
    entry = game.history_reader(seat).entries(EntriesQuery(**query)).entries[0]
    return format_phrase(game.system.all_words, entry.text, language)


@pytest.fixture
def game():
    """It is the goblin's turn, then Aude's, then the orc's."""
    game = Game("generic")
    game.goblin = game.token(game.map, "Goblin", 1.5)
    game.aude = game.token(game.map, "Aude", 2.5, owner=ANNE.id)
    game.orc = game.token(game.map, "Orc", 3.5)
    game.fight("combat", [game.goblin, game.aude, game.orc])
    game.rows = {row["token"]: id for id, row in game.view(GM)["combatants"].items()}
    for token, initiative in ((game.goblin, 30), (game.aude, 20), (game.orc, 10)):
        game.do(GM, "combatants.update", ids=[game.rows[token]], initiative=initiative)
    game.next()
    return game


def test_a_turn_is_named_after_who_takes_it_and_not_after_a_condition_that_counts_down(game):
    game.next()
    game.do(GM, "token.update", id=game.goblin, conditions=["stunned"], timers={"stunned": 2})
    for _ in range(3):
        game.next()
    assert game.view(GM)["tokens"][game.goblin]["timers"] != {"stunned": 2}
    assert {latest(game, seat) for seat in (GM, ANNE, SPECTATOR)} == {"Next turn or phase: Aude"}


def test_a_turn_is_found_by_the_name_of_who_takes_it(game):
    game.next()
    assert latest(game, GM, text="Aude") == "Next turn or phase: Aude"


def test_a_turn_names_no_hidden_token_to_the_player_who_ended_theirs(game):
    game.do(GM, "token.update", id=game.orc, hidden=True)
    game.next()
    game.next(ANNE)
    assert latest(game, GM) == "Next turn or phase: Orc"
    assert latest(game, ANNE) == "Next turn or phase"
    assert "Orc" not in latest(game, ELOI)


def test_a_wound_is_told_in_numbers_to_those_who_see_the_bar():
    game = Game("generic")
    bars = [{"label": "HP", "value": 12, "max": 12}, {"label": "Mana", "value": 1, "max": 2}]
    orc = game.token(game.map, "Orc", bars=bars, bars_shown=False)
    game.do(GM, "bar.adjust", token=orc, index=0, text="-3")
    assert latest(game, GM) == "Changed: Orc (HP 12 → 9)"
    assert latest(game, ANNE) == "Placed: Orc"
    game.do(GM, "token.update", id=orc, bars_shown=True)
    assert latest(game, ANNE) == "Changed: Orc"
    game.do(GM, "bar.adjust", token=orc, index=1, text="+0.5")
    assert latest(game, ANNE, "fr").endswith("Orc (Mana 1 → 1,5)")


def test_a_wound_on_a_sheet_is_told_once():
    game = Game("generic")
    ada = game.place(game.actor("character", "Ada", ANNE, [("resource", "HP", {"max": 8})]))
    game.do(ANNE, "bar.adjust", token=ada, index=0, text="-3")
    assert latest(game, ANNE) == "Changed: Ada (HP 8 → 5)"
