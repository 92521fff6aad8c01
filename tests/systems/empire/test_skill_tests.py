"""Tests Empire Galactique's skill tests, and the destiny spent on them."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.systems.empire import brute_force_chance
from tests.support.worlds.in_memory import raises_refusal

TABLE = [
    ("easy", "vague", 1),
    ("easy", "normal", 2),
    ("easy", "precise", 3),
    ("average", "vague", 2),
    ("average", "normal", 3),
    ("average", "precise", 4),
    ("hard", "vague", 3),
    ("hard", "normal", 4),
    ("hard", "precise", 5),
]


@pytest.mark.parametrize(("difficulty", "precision", "dice"), TABLE)
def test_difficulty_and_precision_give_the_dice_and_only_precision_marks(
    game, difficulty, precision, dice
):
    ysa = game.character()
    game.attempt(ANNE, ysa, [1] * dice, difficulty=difficulty, precision=precision)
    assert game.skill(ysa)["marks"] == (str(dice) if precision == "precise" else "")


@pytest.mark.parametrize(("difficulty", "precision", "dice"), TABLE)
def test_the_odds_shown_are_those_of_every_way_the_dice_can_fall(game, difficulty, precision, dice):
    task = {"difficulty": difficulty, "precision": precision}
    for level, spent, threshold in ((4, 0, 15), (-7, 0, 4), (-12, 0, -1), (4, 3, 3), (0, 30, 30)):
        ysa = game.character(level=level)
        values = task | {"destiny_spent": spent}
        shown = game.preview(
            ANNE, "skill_test", ysa, item=game.item(ysa, "Mechanics")["id"], values=values
        )
        assert Fraction(*shown["chance"]) == brute_force_chance(dice, threshold.__ge__)
    shown = game.preview(ANNE, "unskilled_test", ysa, values=task)
    assert Fraction(*shown["chance"]) == brute_force_chance(dice, lambda total: total <= 11)


def test_a_sum_equal_to_characteristic_plus_level_succeeds_and_the_card_says_why(game):
    game.attempt(ANNE, game.character(), [6, 5, 3, 1], precision="precise")
    assert game.read(ANNE) == [
        "Ysa tests Mechanics",
        "Average, precise action: 4 dice",
        "Success | Roll 15 | Threshold 15",
        "Threshold | Dexterity 11 | Level 4",
        "Mechanics gains a mark of 4",
    ]


def test_a_sum_one_over_the_threshold_fails_and_earns_no_mark(game):
    ysa = game.character()
    game.attempt(ANNE, ysa, [6, 5, 3, 2], precision="precise")
    assert game.read(ANNE)[2] == "Failure | Roll 16 | Threshold 15"
    assert game.skill(ysa)["marks"] == ""


def test_marks_add_up_beside_the_skill(game):
    ysa = game.character()
    for difficulty, dice in (("average", 4), ("hard", 5), ("average", 4)):
        game.attempt(ANNE, ysa, [2] * dice, difficulty=difficulty, precision="precise")
    assert game.skill(ysa)["marks"] == "4, 5, 4"


def test_a_bare_characteristic_is_tested_on_two_dice(game):
    ysa, charm = game.character(charm=8), {"characteristic": "charm"}
    shown = game.preview(ANNE, "characteristic_test", ysa, values=charm)
    assert (
        Fraction(*shown["chance"])
        == brute_force_chance(2, lambda total: total <= 8)
        == Fraction(26, 36)
    )
    game.take(ANNE, "characteristic_test", ysa, [4, 4], values=charm)
    assert game.read(ANNE) == ["Ysa tests Charm", "Success | Roll 8 | Charm 8"]
    game.take(ANNE, "characteristic_test", ysa, [4, 5], values=charm)
    assert game.read(ANNE)[1] == "Failure | Roll 9 | Charm 8"


def test_an_unskilled_test_adds_the_house_level_and_marks_nothing(game):
    ysa = game.character()
    game.settings(unskilled_level=-3)
    game.take(ANNE, "unskilled_test", ysa, [2, 2, 2, 2], values={"precision": "precise"})
    assert game.read(ANNE) == [
        "Ysa tests Dexterity, unskilled",
        "Average, precise action: 4 dice",
        "Success | Roll 8 | Threshold 8",
        "Threshold | Dexterity 11 | Level -3",
    ]
    assert game.skill(ysa)["marks"] == ""


def test_eighteen_of_fifty_destiny_points_beat_five_dice_of_eighteen_and_earn_no_mark(game):
    ysa = game.character(destiny=50)
    game.attempt(
        ANNE, ysa, [6, 5, 4, 2, 1], difficulty="hard", precision="precise", destiny_spent=18
    )
    assert game.read(ANNE)[2:] == [
        "Success | Roll 18 | Threshold 18",
        "18 destiny points spent | Left 32",
        "A success owed to destiny earns no mark",
    ]
    assert (game.sheet(ysa)["destiny"], game.skill(ysa)["marks"]) == (32, "")


def test_destiny_replaces_even_a_better_threshold_and_is_lost_on_a_failure(game):
    ysa = game.character(destiny=50)
    game.attempt(ANNE, ysa, [2, 2, 2], destiny_spent=5)
    assert game.read(ANNE)[2] == "Failure | Roll 6 | Threshold 5"
    assert game.sheet(ysa)["destiny"] == 45


def test_all_of_ones_destiny_may_go_on_an_unskilled_test(game):
    ysa = game.character(destiny=18)
    game.take(ANNE, "unskilled_test", ysa, [6, 6, 6], values={"destiny_spent": 18})
    assert game.read(ANNE)[2] == "Success | Roll 18 | Threshold 18"
    assert game.sheet(ysa)["destiny"] == 0


def test_bad_input_is_refused_with_its_cause_before_any_die(game):
    ysa = game.character(destiny=10)
    with raises_refusal("destiny_short", spent=11, destiny=10):
        game.attempt(ANNE, ysa, [], destiny_spent=11)
    with raises_refusal("argument_too_small", field="destiny_spent"):
        game.attempt(ANNE, ysa, [], destiny_spent=-1)
    with raises_refusal("argument_choice", field="precision"):
        game.attempt(ANNE, ysa, [], precision="perfect")
    with raises_refusal("argument_unknown", field="destiny_spent"):
        game.take(ANNE, "characteristic_test", ysa, [], values={"destiny_spent": 5})
    with raises_refusal("not_owner"):
        game.attempt(ELOI, ysa, [])
    with raises_refusal("argument_too_small", field="overrides.dice", limit=1):
        game.attempt(GM, ysa, [], {"dice": 0})
    with raises_refusal("argument_too_large", field="overrides.dice", limit=20):
        game.attempt(GM, ysa, [], {"dice": 21})
    assert game.sheet(ysa)["destiny"] == 10


def test_the_gm_may_set_the_threshold_the_dice_and_the_roll_and_the_card_says_so(game):
    ysa = game.character()
    game.attempt(GM, ysa, [], {"threshold": 20, "dice": 5, "roll": 19}, precision="precise")
    assert game.read(ANNE)[-1] == "Set by the GM: | Threshold 20 | Dice 5 | Roll 19"
    assert game.skill(ysa)["marks"] == "5"
    game.attempt(GM, ysa, [1] * 6, {"dice": 6}, precision="precise")
    assert game.skill(ysa)["marks"] == "5"


def test_undoing_a_test_gives_back_the_destiny_and_rubs_out_the_mark(game):
    ysa = game.character(destiny=50)
    game.attempt(ANNE, ysa, [1, 1, 1], destiny_spent=12)
    game.do(GM, "history.undo", seq=game.state.seq)
    game.attempt(ANNE, ysa, [1, 1, 1, 1], precision="precise")
    game.do(GM, "history.undo", seq=game.state.seq)
    assert (game.sheet(ysa)["destiny"], game.skill(ysa)["marks"]) == (50, "")


@pytest.mark.parametrize(("faces", "success"), [([6, 1, 3], True), ([6, 2, 3], False)])
def test_the_quick_roll_gives_its_faces_in_order_and_the_outcome(game, faces, success):
    result = game.do(ANNE, "empire.test", faces, threshold=10, dice=3)
    assert result == {"faces": faces, "success": success}
    assert game.read(SPECTATOR)[1].endswith(f"Roll {sum(faces)} | Threshold 10")


@pytest.mark.parametrize(
    ("code", "field", "args"),
    [
        ("argument_too_small", "dice", {"threshold": 9, "dice": 0}),
        ("argument_too_large", "dice", {"threshold": 9, "dice": 6}),
        ("argument_type", "threshold", {"threshold": "9", "dice": 2}),
        ("argument_missing", "threshold", {"dice": 2}),
    ],
)
def test_the_quick_roll_refuses_bad_arguments(game, code, field, args):
    with raises_refusal(code, field=field):
        game.do(ANNE, "empire.test", [], **args)
