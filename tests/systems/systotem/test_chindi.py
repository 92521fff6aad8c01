"""Tests coming back from death, and degeneration."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, preview_figures
from tests.support.systems.systotem import skill
from tests.support.worlds.in_memory import raises_refusal


def stage(number, weakens, penalty):
    values = {"stage": number, "weakens": weakens, "penalty": penalty, "effect": "Cold skin"}
    return ("stage", f"Stage {number}", values)


@pytest.fixture
def wes(game):
    items = [skill("Search", 1), stage(2, "eagle", 1), stage(3, "all", 5)]
    return game.person("Wes", ANNE, items, eagle=3, tortoise=3, owl=0, spirit_max=1)


def die_and_roll(game, who, face, seat=ANNE, **values):
    game.wound(who, 26)
    game.take(GM, "chindi", who, [], values={"totem": "wolf", "threshold": 6})
    game.answer(seat, [face], **values)


def test_a_successful_chindi_roll_brings_the_dead_back_unchanged(game, wes):
    die_and_roll(game, wes, 5, spent=1)
    assert game.read(ANNE)[1:] == [
        "Success | Total 7 | Threshold 6",
        "Wolf | Dice 5 | Wolf 1 | Spirit 1",
        "Wes comes back to life",
    ]
    assert (game.damage(wes), game.conditions(wes), game.sheet(wes)["degeneration"]) == (0, [], 0)


def test_the_first_failure_is_disinterest_which_weakens_nothing(game, wes):
    die_and_roll(game, wes, 5)
    assert game.read(ANNE)[-2:] == [
        "Degeneration: stage 1",
        "Disinterest: scars, and no more muscle aches",
    ]
    assert game.item(wes, "Search")["derived"]["pool"] == "2d10+3"


def test_a_later_stage_counts_once_reached_and_derived_values_follow(game, wes):
    game.edit(wes, degeneration=1, initiative="@eagle")
    die_and_roll(game, wes, 1)
    assert game.read(ANNE)[-2:] == ["Stage 2: Cold skin", "Weakened: Eagle at 2"]
    assert game.item(wes, "Search")["derived"]["pool"] == "2d10+2"
    game.take(ANNE, "test", wes, [1, 1, 1], values={"second_totem": "wolf"})
    assert game.read()[2] == "Roll | Dice 3 | Eagle (degeneration) 2"
    game.fight("combat", [wes])
    game.next(faces=[])
    assert game.combatant(wes)["initiative"] == 2


def test_penalties_leave_a_totem_at_1_at_least_and_raise_none(game, wes):
    game.edit(wes, degeneration=3)
    assert [game.sheet(wes)[key] for key in ("eagle", "tortoise", "wolf", "owl")] == [1, 1, 1, 0]
    assert preview_figures(game.preview(GM, "hurt", wes))["tortoise"] == 1


def test_a_stage_that_nobody_has_typed_asks_to_be(game, wes):
    game.edit(wes, degeneration=3)
    die_and_roll(game, wes, 1)
    assert "The GM types this stage’s effects on the sheet." in game.read()


def test_only_the_gm_calls_for_it_only_of_the_dead_and_once(game, wes):
    with raises_refusal("alive"):
        game.take(GM, "chindi", wes, [])
    game.do(GM, "token.update", id=wes, conditions=["dead"])
    with raises_refusal("gm_only"):
        game.take(ANNE, "chindi", wes, [])
    game.take(GM, "chindi", wes, [])
    with raises_refusal("chindi_awaited"):
        game.take(GM, "chindi", wes, [])
    game.answer(ANNE, [10])
    assert game.conditions(wes) == []


def test_a_player_cannot_shed_a_stage(game, wes):
    actor = game.view(ANNE)["tokens"][wes]["actor"]
    with raises_refusal("gm_only"):
        game.do(ANNE, "item.remove", actor=actor, id=game.id(wes, "Stage 2"))
    with raises_refusal("gm_only"):
        game.edit(wes, ANNE, degeneration=1)


def test_an_npcs_stage_reaches_no_player(game):
    die_and_roll(game, game.person("Thug"), 1, GM)
    assert game.read(SPECTATOR)[-2:] == ["Thug comes back to life", "Degeneration: stage ?"]


def test_someone_marked_dead_by_hand_rolls_with_no_wound_penalty_either(game, wes):
    game.edit(wes, damage=12)
    game.do(GM, "token.update", id=wes, conditions=["dead"])
    game.take(GM, "chindi", wes, [])
    assert preview_figures(game.preview_prompt(ANNE))["wounds"] == 0
