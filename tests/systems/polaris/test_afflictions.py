"""Tests the siren's powers and disease in Polaris."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.systems.polaris import brute_force_chance, margin, skill, weapon
from tests.support.worlds.in_memory import raises_refusal

DAY = 24 * 60


def siren_of(game, will):
    return game.creature("Siren", skill("pain", 14), nature="siren", will=will)


def level(game, who):
    game.take(GM, "test", who, [1])
    return game.cards()[-1]["lines"][0]["figures"][1]["value"]


def test_pain_strikes_half_her_will_in_targets_with_her_modifier(game):
    crew = [game.hero(name=f"Diver {n}", x=3.5 + n) for n in range(3)]
    siren, guard = siren_of(game, 5), game.guard()
    game.take(GM, "torment", siren, [8], target=crew[0])
    assert [level(game, victim) for victim in (*crew, guard)] == [7, 7, 10, 10]
    with raises_refusal("too_many_victims", limit=2):
        game.take(GM, "torment", siren, [], target=crew[2])
    game.take(GM, "torment", siren, [13], target=crew[1], values={"spreads": False})
    assert [level(game, victim) for victim in crew] == [7, 5, 10]


@pytest.mark.parametrize("relief", ["dead", "far", "dominated"])
def test_pain_lasts_until_she_is_dead_or_out_of_range_or_in_control(game, relief):
    kyle, siren = game.hero(will=3), siren_of(game, 16)
    game.take(GM, "torment", siren, [8], target=kyle)
    assert game.conditions(kyle) == ["pain"]
    if relief == "dead":
        game.edit(siren, tail_wound="fatal")
    elif relief == "far":
        game.do(GM, "token.move", id=siren, x=50.5, y=1.5)
        with raises_refusal("out_of_range", limit=20):
            game.take(GM, "torment", siren, [], target=kyle)
    else:
        game.take(GM, "dominate", siren, [9, 9], target=kyle)
    assert level(game, kyle) == 10
    assert "pain" not in game.conditions(kyle)


def test_each_will_test_that_she_wins_drains_the_modifier_until_domination(game):
    kyle, siren = game.hero(will=8), siren_of(game, 16)
    game.take(GM, "dominate", siren, [2, 7], target=kyle)
    game.take(GM, "dominate", siren, [13, 4], target=kyle)
    assert game.read(ANNE)[-1] == "Kyle is left with Will 5"
    odds = brute_force_chance(lambda a, b: margin(a, 16, 8) > margin(b, 5, 2), dice=2)
    assert game.chance("dominate", siren, target=kyle) == odds
    game.take(GM, "dominate", siren, [13, 6], target=kyle)
    assert game.conditions(kyle) == ["dominated"]
    with raises_refusal("already_dominated"):
        game.take(GM, "dominate", siren, [], target=kyle)
    game.take(GM, "hurt", siren, [1], values={"damage": "30"})
    assert game.conditions(kyle) == []


def bitten(game, who, damage):
    fangs = weapon("Fangs", str(damage), kind="melee")
    eel = game.creature("Eel", skill("melee", 12), fangs, contagious=True)
    game.use(GM, "attack", eel, "Fangs", [1, 5], target=who)
    return who


@pytest.mark.parametrize(
    ("damage", "days", "needed"), [(5, 2, 5), (10, 4, 10), (15, 6, 15), (20, 10, 15), (25, 16, 15)]
)
def test_a_disease_gives_a_test_a_day_for_its_wounds_days_and_then_the_gm_rules(
    game, damage, days, needed
):
    kyle = bitten(game, game.hero(constitution=17), damage)
    game.wait(365 * DAY)
    shown = game.query(ANNE, "prompt.preview", id=game.prompts(ANNE)[0]["id"])
    assert shown["chance"] == brute_force_chance(lambda face: margin(face, 17, 8) >= needed)
    for _ in range(days):
        game.answer(ANNE, [needed - 1])
    assert game.read(ANNE)[-1].startswith(f"The {days} days have run out")
    game.wait(DAY)
    assert (game.prompts(), game.sheet(kyle)["disease_days"]) == ([], days)


def test_the_test_comes_with_each_whole_day_and_the_margin_cures(game):
    kyle = bitten(game, game.hero(constitution=12), 10)
    game.wait(DAY - 1)
    assert game.prompts() == []
    game.wait(1), game.wait(2 * DAY)
    assert len(game.prompts()) == 1
    game.answer(ANNE, [19])
    game.answer(ANNE, [10])
    assert game.read(ANNE)[-1] == "Cured on day 2 | Margin to be cured 10"
    assert (game.prompts(), game.sheet(kyle)["disease"]) == ([], "none")


def test_only_a_worse_wound_starts_the_disease_again(game):
    kyle = game.hero(disease="medium", disease_days=3)
    assert game.sheet(bitten(game, kyle, 10))["disease_days"] == 3
    assert game.sheet(bitten(game, kyle, 15))["disease_days"] == 0
    assert game.sheet(bitten(game, game.hero(), 4))["disease"] == "none"


def test_an_unlinked_npc_fights_its_disease_by_itself_and_in_secret(game):
    game.settings(npcs_answer=True)
    guard = game.place(game.actor("character", "Guard"), linked=False)
    game.edit(guard, disease="light")
    game.do(GM, "clock.advance", [4, 5], minutes=9 * DAY)
    assert game.sheet(guard)["disease"] == "none"
    assert game.cards(ANNE) == game.cards(SPECTATOR) == []


def test_the_odds_of_pain_are_those_of_a_modifier_above_0(game):
    odds = game.chance("torment", siren_of(game, 16), target=game.hero())
    assert odds == brute_force_chance(lambda face: margin(face, 14) > 2)
