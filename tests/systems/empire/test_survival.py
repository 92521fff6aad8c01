"""Tests Empire Galactique's survival roll."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM
from tests.support.systems.empire import brute_force_chance
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def ysa(game):
    return game.character(destiny=20, age=30, strength=8)


def test_ten_and_twenty_destiny_do_not_exceed_thirty_so_three_characteristics_fall(game, ysa):
    game.take(GM, "begin_adventure", None, [])
    game.answer(ANNE, [5, 3, 2])
    assert game.read(ANNE) == [
        "Ysa makes a survival roll",
        "The years take their toll | Roll 10 | Destiny 20 | Total 30 | Age 30",
        "Strength falls from 8 to 7",
        "Endurance falls from 7 to 6",
        "Dexterity falls from 11 to 10",
    ]
    assert game.physique(ysa) == [7, 6, 10]
    others = [game.sheet(ysa)[key] for key in ("willpower", "charm", "intelligence", "destiny")]
    assert others == [7, 7, 7, 20]


def test_eleven_is_safe(game, ysa):
    game.take(GM, "begin_adventure", None, [])
    game.answer(ANNE, [5, 3, 3])
    assert game.read(ANNE)[1:] == ["Safe | Roll 11 | Destiny 20 | Total 31 | Age 30"]
    assert game.physique(ysa) == [8, 7, 11]


def test_an_adventure_asks_only_players_whose_destiny_is_below_their_age(game):
    game.character(destiny=29, age=30)
    game.character("Zed", ELOI, destiny=30, age=30)
    game.character("Hermit", None, destiny=1, age=90)
    game.take(GM, "begin_adventure", None, [])
    assert [prompt["name"] for prompt in game.prompts(GM)] == ["Ysa"]
    assert game.read(GM)[2:] == [
        "Ysa must roll | Destiny 29 | Age 30",
        "Zed need not roll | Destiny 30 | Age 30",
    ]


@pytest.mark.parametrize(("days", "destiny", "asked"), [(7, 20, 0), (8, 20, 1), (8, 30, 0)])
def test_a_forced_rest_calls_for_a_roll_only_past_a_week(game, days, destiny, asked):
    game.take(GM, "rest", game.character(destiny=destiny, age=30), [], values={"days": days})
    assert len(game.prompts(ANNE)) == asked


@pytest.mark.parametrize("destiny", [0, 12, 13, 20, 27, 28])
def test_the_odds_of_surviving_are_those_of_every_way_the_dice_can_fall(game, destiny):
    game.take(GM, "rest", game.character(destiny=destiny, age=30), [])
    shown = game.query(ANNE, "prompt.preview", id=game.prompts(ANNE)[0]["id"])
    assert Fraction(*shown["chance"]) == brute_force_chance(3, lambda total: total + destiny > 30)


def test_no_characteristic_falls_under_two(game):
    ysa = game.character(destiny=0, strength=2, endurance=3)
    game.take(GM, "rest", ysa, [])
    game.answer(ANNE, [6, 6, 6])
    assert (game.physique(ysa), game.read(ANNE)[2]) == ([2, 2, 10], "Strength stays at 2")


def test_a_second_roll_is_not_called_for_while_one_waits(game, ysa):
    game.take(GM, "begin_adventure", None, [])
    with raises_refusal("survival_pending", name="Ysa"):
        game.take(GM, "begin_adventure", None, [])
    with raises_refusal("survival_pending", name="Ysa"):
        game.take(GM, "rest", ysa, [])
    game.take(GM, "rest", game.character("Zed", ELOI, destiny=0), [])
    assert len(game.prompts(ELOI)) == 1


def test_only_the_gm_calls_for_a_roll_and_a_rest_lasts_a_day_at_least(game, ysa):
    with raises_refusal("gm_only"):
        game.take(ANNE, "begin_adventure", None, [])
    with raises_refusal("gm_only"):
        game.take(ANNE, "rest", ysa, [])
    with raises_refusal("argument_too_small", field="days"):
        game.take(GM, "rest", ysa, [], values={"days": 0})


def test_the_gm_may_set_the_roll_and_the_loss(game, ysa):
    game.take(GM, "rest", ysa, [])
    game.answer(GM, [], {"roll": 3, "loss": 2})
    assert game.read(ANNE)[-1] == "Set by the GM: | Roll 3 | Loss on a failure 2"
    assert game.physique(ysa) == [6, 5, 9]
