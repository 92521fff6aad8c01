"""Tests Empire Galactique's character sheet and its destiny points."""

import pytest

from tabard.testing import ANNE, GM, missing_words
from tests.support.worlds.in_memory import raises_refusal


def test_every_declared_thing_has_its_words(game):
    assert missing_words(game.system) == []


def test_destiny_is_the_sum_of_the_characteristics_while_a_player_makes_a_character(game):
    ysa = game.do(ANNE, "actor.create", kind="character", name="Ysa")["id"]
    assert game.sheet(ysa)["destiny"] == 42
    game.edit(ysa, ANNE, strength=5, endurance=6, dexterity=11)
    game.edit(ysa, ANNE, willpower=8, charm=9, intelligence=12)
    assert game.sheet(ysa)["destiny"] == 51


@pytest.mark.parametrize("first", ["characteristic_test", "unskilled_test", "begin_adventure"])
def test_once_in_play_a_characteristic_no_longer_moves_destiny(game, first):
    ysa = game.character()
    game.take(GM, first, None if first == "begin_adventure" else ysa)
    game.edit(ysa, strength=2)
    assert game.sheet(ysa)["destiny"] == 46


def test_only_the_gm_writes_destiny_and_marks(game):
    ysa = game.character()
    with raises_refusal("gm_only"):
        game.edit(ysa, ANNE, destiny=99)
    with raises_refusal("gm_only"):
        game.edit_skill(ysa, ANNE, marks="5")
    game.edit_skill(ysa, marks="5,3  44")
    assert game.skill(ysa)["marks"] == "5, 3, 4, 4"


def test_values_out_of_range_are_refused(game):
    ysa = game.character()
    with raises_refusal("argument_too_small", field="charm", limit=2):
        game.edit(ysa, charm=1)
    with raises_refusal("argument_too_large", field="charm", limit=12):
        game.edit(ysa, charm=13)
    with raises_refusal("argument_too_large", field="level", limit=6):
        game.edit_skill(ysa, level=7)
    for marks in ("2", "4 6", "four"):
        with raises_refusal("argument_invalid", field="marks"):
            game.edit_skill(ysa, marks=marks)


def test_the_sheet_shows_each_threshold_and_whether_a_survival_roll_is_needed(game):
    ysa = game.character(level=-2, destiny=30, age=30)
    assert game.item(ysa, "Mechanics")["derived"]["threshold"] == 9
    assert game.word(game.sheet(ysa)["survival"]) == "Not needed"
    game.edit(ysa, age=31)
    assert game.word(game.sheet(ysa)["survival"]) == "Needed"


def test_turns_go_as_listed_unless_the_gm_gives_initiatives_and_nothing_is_rolled(game):
    tokens = {name: game.place(game.character(name)) for name in ("A", "B", "C")}
    game.fight("turns", tokens.values())
    listed = {combatant["token"]: id for id, combatant in game.view(GM)["combatants"].items()}
    game.do(GM, "combatants.update", ids=[listed[tokens["C"]]], initiative=5)
    order = []
    for _ in range(4):
        game.next(GM, [])
        view = game.view(GM)
        (now,) = (
            combatant["token"] for combatant in view["combatants"].values() if combatant["current"]
        )
        order.append(view["tokens"][now]["name"])
    assert (order, game.encounter()["round"]) == (["C", "A", "B", "C"], 2)
