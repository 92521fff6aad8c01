"""Tests bleeding, medicine and rest, by the game's clock."""

from fractions import Fraction
from itertools import product

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, preview_chance, preview_figures
from tests.support.systems.systotem import medicine
from tests.support.worlds.in_memory import raises_refusal

DAY = 24 * 60
BEST = [10, 10, 10]
CARES = ("stabilise", "start_healing", "treat")


@pytest.fixture
def lena(game):
    return game.person("Lena", ELOI, [medicine(2)], owl=3, spirit_max=2)


@pytest.fixture
def wes(game):
    return game.person("Wes", ANNE)


def test_a_wound_bleeds_a_point_a_minute_until_it_is_stabilised(game, lena, wes):
    game.wound(wes, 4)
    game.wait(3)
    assert game.read(ANNE) == [
        "Time passes: 3 minutes",
        "Wes bleeds, and loses 3 points",
        "Wes: 7/25 damage · −1 die",
    ]
    assert game.outlook(wes) == "Bleeds to death in 19 minutes"
    game.take(ELOI, "stabilise", lena, [4, 4, 3], target=wes)
    assert game.read()[1] == "Failure | Total 14 | Threshold 14"
    game.wait(1)
    game.take(ELOI, "stabilise", lena, [4, 4, 4], target=wes)
    game.wait(60)
    assert (game.damage(wes), game.conditions(wes)) == (8, [])


def test_bleeding_kills_and_the_gm_can_take_the_time_back(game, wes):
    game.wound(wes, 4)
    game.wait(365 * DAY)
    assert game.read(ANNE)[1:] == ["Wes bleeds, and loses 22 points", "Wes dies"]
    game.undo()
    assert (game.damage(wes), game.conditions(wes)) == (4, ["bleeding"])


def test_each_copy_of_a_sheet_and_each_creature_bleeds_by_itself(game):
    thug = game.actor("character", "Thug")
    first, second = game.do(GM, "actor.place", id=thug, scene=game.map, x=3, y=3, count=2)["ids"]
    dog = game.person("Dog", kind="creature")
    game.wound(first, 2), game.wound(dog, 1)
    game.wait(5)
    assert [game.damage(token) for token in (first, second, thug, dog)] == [7, 0, 0, 6]


@pytest.mark.parametrize(
    ("damage", "penalty"), [(1, 2), (5, 2), (6, 4), (11, 7), (16, 10), (20, 10), (21, 14)]
)
def test_each_started_box_adds_its_penalty_to_medicine(game, lena, wes, damage, penalty):
    game.wound(wes, damage)
    for care, base in zip(CARES, (10, 10, 11), strict=True):
        game.take(ELOI, care, lena, [1, 1, 1], target=wes)
        assert game.read()[1] == f"Failure | Total 6 | Threshold {base + penalty}"


def test_the_gms_modifiers_for_time_and_equipment_count_in_the_odds(game, lena, wes):
    game.wound(wes, 16)
    with raises_refusal("gm_only"):
        game.edit(wes, ANNE, care_equipment=-9)
    game.edit(wes, care_time=3, care_equipment=-1)
    wins = sum(sum(fall) + 3 > 23 for fall in product(range(1, 11), repeat=3))
    assert preview_chance(game.preview(ELOI, "treat", lena, target=wes)) == Fraction(wins, 1000)
    game.take(ELOI, "treat", lena, BEST, target=wes)
    assert game.read()[3] == "Difficulty | Base 11 | Patient’s wounds 10 | Time 3 | Equipment -1"


def test_a_treatment_restores_a_point_a_level_once_until_the_next_wound(game, lena, wes):
    game.wound(wes, 7)
    game.take(ELOI, "treat", lena, BEST, target=wes)
    assert game.read()[-2:] == ["Regains 2 points", "Wes: 5/25 damage · No penalty"]
    game.wait(1)
    with raises_refusal("already_treated", name="Wes"):
        game.take(ELOI, "treat", lena, [], target=wes)
    game.wound(wes, 1)
    game.take(ELOI, "treat", lena, BEST, target=wes)
    assert game.damage(wes) == 5


def test_a_wound_treated_away_restores_no_more_than_it_took_and_stops_bleeding(game, lena, wes):
    game.wound(wes, 1)
    game.take(ELOI, "treat", lena, BEST, target=wes)
    assert game.read()[-2:] == ["Regains 1 point", "Wes has no wound left"]
    assert (game.conditions(wes), game.sheet(wes)["bleeding"]) == ([], False)


def test_a_failed_treatment_may_be_tried_again_unless_the_setting_counts_it(game, lena, wes):
    game.wound(wes, 7)
    game.take(ELOI, "treat", lena, [1, 1, 1], target=wes)
    game.settings(failed_treatment_counts=True)
    game.take(ELOI, "treat", lena, [1, 1, 1], target=wes)
    assert game.damage(wes) == 7
    with raises_refusal("already_treated"):
        game.take(ELOI, "treat", lena, [], target=wes)


def test_a_medic_treats_herself_with_her_own_wounds_and_spirit(game, lena):
    game.wound(lena, 6)
    game.take(ELOI, "treat", lena, [5, 6], target=lena, values={"spent": 2})
    assert game.read()[0] == "Lena tries to treat their own wounds"
    assert (game.damage(lena), game.sheet(lena)["spirit"]) == (4, 0)


def test_anyone_may_stabilise_but_only_the_skilled_treat(game, lena, wes):
    game.wound(lena, 1)
    game.settings(medicine_totem="raven")
    game.edit(wes, raven=3)
    with raises_refusal("no_medicine"):
        game.take(ANNE, "treat", wes, [], target=lena)
    game.take(ANNE, "stabilise", wes, [10], target=lena)
    assert game.conditions(lena) == []


@pytest.mark.parametrize(
    ("care", "state", "code"),
    [
        *((care, {}, "unhurt") for care in CARES),
        *((care, {"damage": 26}, "dead") for care in CARES),
        ("stabilise", {"damage": 3}, "not_bleeding"),
        ("start_healing", {"damage": 3, "healing": True}, "already_healing"),
    ],
)
def test_care_that_could_do_nothing_is_refused_before_any_die(game, lena, wes, care, state, code):
    game.edit(wes, **state)
    with raises_refusal(code, name="Wes"):
        game.take(ELOI, care, lena, [], target=wes)


def test_medicine_is_offered_only_for_the_wounded(game, lena, wes):
    assert game.offers(ELOI, lena, target=wes) == []
    game.wound(wes, 1, knocks_out=True)
    offers = game.offers(ELOI, lena, target=wes)
    assert tuple(offer["action"] for offer in offers if offer["preview"]) == CARES


def test_rest_does_nothing_until_the_healing_is_started(game, lena, wes):
    game.wound(wes, 13, bleeds=False)
    game.wait(365 * DAY)
    assert (game.damage(wes), game.outlook(wes)) == (13, "Stable, but not yet healing")
    game.take(ELOI, "start_healing", lena, BEST, target=wes)
    game.wait(30 * DAY)
    assert game.read(ANNE)[1:] == ["Wes rests, and regains 3 points", "Wes: 10/25 damage · −1 die"]
    game.wait(7 * DAY)
    assert game.read(ANNE)[2] == "Wes: 5/25 damage · No penalty"


@pytest.mark.parametrize(
    ("damage", "days", "left"), [(1, 2, 0), (6, 7, 5), (15, 30, 10), (16, 60, 15), (25, 150, 20)]
)
def test_each_box_clears_after_its_own_rest_and_not_a_minute_sooner(game, wes, damage, days, left):
    game.edit(wes, damage=damage, healing=True)
    game.wait(days * DAY - 1)
    assert game.read(ANNE)[1:] == ["Wes rests: this box clears in 1 minute"]
    game.wait(1)
    assert game.damage(wes) == left


def test_one_long_rest_clears_box_after_box(game, wes):
    game.edit(wes, damage=25, healing=True)
    game.wait((150 + 60 + 30 + 7 + 1) * DAY)
    assert (game.damage(wes), game.outlook(wes)) == (5, "This box clears in 1 day")
    game.wait(DAY)
    assert game.read(ANNE)[2] == "Wes has no wound left"


def test_time_heals_neither_the_bleeding_nor_those_who_do_not_rest(game, wes):
    game.edit(wes, damage=1, healing=True, bleeding=True)
    game.wait(2)
    game.edit(wes, bleeding=False)
    game.edit(wes, ANNE, resting=False)
    game.wait(9 * DAY)
    assert (game.damage(wes), game.outlook(wes)) == (3, "Will heal only with rest")


def test_a_new_wound_stops_the_healing_and_loses_the_rest_taken(game, lena, wes):
    game.edit(wes, damage=1, healing=True)
    game.wait(DAY)
    game.wound(wes, 1, bleeds=False)
    game.take(ELOI, "start_healing", lena, BEST, target=wes)
    assert game.outlook(wes) == "This box clears in 2 days"


@pytest.mark.parametrize(("damage", "left"), [(10, "4 days"), (7, "2 days")])
def test_a_treatment_keeps_the_rest_taken_only_within_the_same_box(game, lena, wes, damage, left):
    game.edit(wes, damage=damage, healing=True)
    game.wait(3 * DAY)
    game.take(ELOI, "treat", lena, BEST, target=wes)
    assert game.outlook(wes) == f"This box clears in {left}"


def test_an_npc_patients_numbers_reach_no_player(game, lena):
    thug, lurker = game.person("Thug"), game.person("Lurker")
    game.do(GM, "token.update", id=lurker, hidden=True)
    game.wound(thug, 12), game.wound(lurker, 1)
    game.wait(2)
    for seat in (ELOI, SPECTATOR):
        assert game.read(seat)[1:] == ["Thug bleeds, and loses ? points"]
    shown = game.preview(ELOI, "treat", lena, target=thug)
    assert (shown["chance"], preview_figures(shown)["penalty"]) == (None, None)
    game.take(ELOI, "treat", lena, BEST, target=thug)
    assert game.read(ELOI)[1:] == [
        "Success | Total 33 | Threshold ?",
        "Owl + Medicine | Dice 30 | Owl 3",
        "Regains ? points",
    ]
    game.edit(thug, bleeding=False, healing=True)
    told = len(game.cards(ELOI))
    game.wait(DAY), game.wait(30 * DAY)
    assert len(game.cards(ELOI)) == told


def test_the_table_for_reading_is_the_sources(game):
    (table,) = game.system.tables
    assert [[game.word(cell) for cell in row] for row in table.plain()["rows"]] == [
        ["No penalty", "2 days", "+2", "12", "13"],
        ["−1 die", "7 days", "+2", "14", "15"],
        ["−2 dice", "1 month", "+3", "17", "18"],
        ["−3 dice", "2 months", "+3", "20", "21"],
        ["−4 dice", "5 months", "+4", "24", "25"],
    ]


STATES = {
    "has no wound": {},
    "is already healing": {"damage": 3, "healing": True},
    "has already been treated since their last wound": {"damage": 12, "treated": True},
}


def test_no_menu_tells_a_player_whether_an_npc_is_hurt_or_tended(game, lena):
    thug, menus = game.person("Thug"), []
    for state in ({"damage": 7}, *STATES.values()):
        game.edit(thug, **{"damage": 0, "healing": False, "treated": False} | state)
        menus.append(game.offers(ELOI, lena, target=thug))
    assert [offer["action"] for offer in menus[0]] == ["start_healing", "treat"]
    assert menus == [menus[0]] * 4


@pytest.mark.parametrize(
    ("finding", "care"), [*zip(STATES, ("treat", "start_healing", "treat"), strict=True)]
)
def test_needless_care_of_an_npc_is_an_examination_with_no_die_and_no_spirit(
    game, lena, finding, care
):
    thug = game.person("Thug", **STATES[finding])
    before = game.sheet(thug)
    game.take(ELOI, care, lena, [], target=thug, values={"spent": 2})
    assert game.read(ELOI) == ["Lena examines Thug", f"“Thug” {finding}."]
    assert (game.sheet(thug), game.sheet(lena)["spirit"], game.cards(SPECTATOR)) == (before, 2, [])


def test_whoever_reads_an_npcs_sheet_is_refused_a_second_treatment(game, lena):
    for seat, sharing in ((GM, "owner"), (ELOI, "all")):
        thug = game.person("Thug", traits={"sharing": sharing}, damage=3, treated=True)
        with raises_refusal("already_treated"):
            game.take(seat, "treat", lena, [], target=thug)
