"""Tests how Star Wars tests and contests are resolved, and the quick rolls."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, preview_chance
from tests.support.systems.starwars import skill
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def lia(game):
    """Technique 8, and 12 in Slicing."""
    return game.place(game.character("Lia", ANNE, [skill("Slicing", 2, root="technique")]))


@pytest.mark.parametrize(
    ("difficulty", "highest"),
    [("very_hard", 3), ("hard", 6), ("normal", 8), ("easy", 10), ("very_easy", 13)],
)
def test_a_test_succeeds_when_the_die_plus_the_difficulty_is_at_or_under_the_score(
    game, lia, difficulty, highest
):
    values = {"root": "technique", "difficulty": difficulty}
    assert preview_chance(game.preview(ANNE, "test", lia, values=values)) == Fraction(highest, 20)
    game.take(ANNE, "test", lia, [highest], values=values)
    assert game.read(ANNE)[1].startswith("Success, margin 0")
    game.take(ANNE, "test", lia, [highest + 1], values=values)
    assert game.read(ANNE)[1].startswith("Failure")


def test_mastery_and_wounds_change_the_score_and_the_card_gives_each_reason(game, lia):
    game.edit(lia, life=14)
    game.take(ANNE, "skill_test", lia, [4], item=game.item(lia, "Slicing")["id"])
    assert game.read(ANNE) == [
        "Lia tests Slicing",
        "Success, margin 5 | d20 4 | Difficulty 0 | Score 9",
        "Score | Technique 8 | Mastery 4 | Wounds -3",
    ]


def test_those_who_cannot_read_the_sheet_learn_neither_score_nor_margin(game, lia):
    game.take(ANNE, "test", lia, [4], values={"root": "technique"})
    assert game.read(SPECTATOR)[1:] == ["Success, margin ? | d20 4 | Difficulty 0 | Score ?"]


def test_the_gm_can_set_the_die_and_the_card_says_so(game, lia):
    game.take(GM, "test", lia, [], overrides={"die": 1})
    assert game.read(ANNE)[1].startswith("Critical success")
    assert game.read(ANNE)[-1] == "Set by the GM: | d20 1"


def test_when_the_gm_rolls_everything_a_players_test_waits_for_them(game, lia):
    game.settings(gm_rolls=True)
    game.take(ANNE, "test", lia, [])
    game.answer(GM, [2])
    assert game.read(ANNE)[0] == "Lia tests Senses"


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        (5, 2, "Lia prevails"),
        (7, 2, "Bo prevails"),
        (6, 2, "Equal margins: the GM decides"),
        (13, 8, "Bo prevails"),
        (12, 9, "Lia prevails"),
        (13, 9, "Both fail"),
    ],
)
def test_of_two_incompatible_successes_the_larger_margin_wins(game, lia, first, second, outcome):
    bo = game.place(game.character("Bo", ELOI), 5.5)
    values = {"root": "technique", "skill": game.item(lia, "Slicing")["id"]}
    game.take(ANNE, "contest", lia, [first], target=bo, values=values)
    game.answer(ELOI, [second])
    assert game.read(SPECTATOR)[-1] == outcome


def test_a_rivals_odds_are_those_of_beating_the_margin(game, lia):
    bo = game.place(game.character("Bo", ELOI), 5.5)
    game.take(ANNE, "contest", lia, [5], target=bo, values={"root": "technique"})
    assert preview_chance(game.preview_prompt(ELOI)) == Fraction(4, 20)


@pytest.mark.parametrize(
    ("score", "difficulty", "face", "success", "critical", "margin"),
    [
        (10, 2, 8, True, False, 0),
        (10, 2, 9, False, False, -1),
        (10, -5, 3, True, False, 12),
        (2, 5, 1, True, True, 0),
        (10, 0, 1, True, True, 9),
        (30, 0, 20, False, True, 10),
    ],
)
def test_the_quick_test_reports_success_criticals_and_margin(
    game, score, difficulty, face, success, critical, margin
):
    result = game.do(ANNE, "starwars.test", [face], score=score, difficulty=difficulty)
    assert result == {"faces": [face], "success": success, "critical": critical, "margin": margin}
    game.format_all_phrases(game.cards(SPECTATOR))


@pytest.mark.parametrize(
    ("damage", "armour", "faces", "shields", "structure", "status"),
    [
        (14, "1d6", [3], 0, 0, "disabled"),
        (15, "1d6", [3], 0, -1, "destroyed"),
        (14, "2d4+1", [1, 2], 0, 1, "ok"),
        (4, "1d6", [3], 1, 6, "ok"),
        (7, "1d6", [6], 0, 6, "ok"),
        (7, "1d4-3", [1], 0, 4, "ok"),
        (7, "0", [], 0, 4, "ok"),
    ],
)
def test_the_quick_hit_takes_five_shields_then_armour_then_six_structure(
    game, damage, armour, faces, shields, structure, status
):
    hit = {"damage": damage, "shields": 5, "armour": armour, "structure": 6}
    result = game.do(ANNE, "starwars.ship_hit", faces, **hit)
    assert result == {"faces": faces, "shields": shields, "structure": structure, "status": status}
    game.format_all_phrases(game.cards(SPECTATOR))


def test_a_bad_quick_roll_is_refused_before_any_die(game):
    hit = {"damage": 4, "shields": 0, "armour": "1d6", "structure": 6}
    with raises_refusal("dice_unfinished"):
        game.do(ANNE, "starwars.ship_hit", [], **hit | {"armour": "1d6+"})
    with raises_refusal("argument_too_small", field="damage"):
        game.do(ANNE, "starwars.ship_hit", [], **hit | {"damage": -1})
    with raises_refusal("argument_missing", field="score"):
        game.do(ANNE, "starwars.test", [])
