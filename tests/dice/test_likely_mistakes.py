"""Tests formulas from books and other tabletops, which would mean something else here."""

import pytest

from tabard.dice import prepare
from tabard.testing import GM
from tabard_protocol.refusals import Refusal
from tests.dice.scripted_rolls import roll_with_faces
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


@pytest.mark.parametrize(
    ("formula", "code", "offered"),
    [
        ("2d6x10", "dice_times", {"product": "2d6*10", "explosion": "2d6x"}),
        ("5+1D4X100+2", "dice_times", {"product": "5+1D4*100+2", "explosion": "5+1D4x+2"}),
        ("3d6x5", "dice_times", {"product": "3d6*5", "explosion": "3d6x=5"}),
        ("1d100x10", "dice_times", {"product": "1d100*10", "explosion": "1d100x=10"}),
        ("2d6ro<2 + 3", "dice_other_notation", {"formula": "2d6r<=2 + 3"}),
        ("1d20ro1", "dice_other_notation", {"formula": "1d20r1"}),
        ("3d6!!", "dice_other_notation", {"formula": "3d6x"}),
        ("3d6!p>5", "dice_other_notation", {"formula": "3d6x>=5"}),
        ("5d10>7f1", "dice_other_notation", {"formula": "5d10cs>=7df=1"}),
        ("8d6sd", "dice_other_notation", {"formula": "8d6"}),
        ("d20+@{selected|n}", "dice_other_notation", {"formula": "d20+@n"}),
        ("3D+2", "dice_other_notation", {"formula": "3D6+2"}),
        ("max(1,2)*1,5", "dice_other_notation", {"formula": "max(1,2)*1.5"}),
        ("1d20cs>19+5", "dice_count_added", {"face": "1d20+5", "count": "(1d20cs>19)+5"}),
        ("d20cs>18cf<2 - 1", "dice_count_added", {"face": "d20 - 1"}),
        ("@n+2d20kh1cs20[hit]", "dice_count_added", {"face": "@n+2d20kh1[hit]"}),
        ("1d20cf1+1d4", "dice_count_added", {"face": "1d20+1d4", "count": "(1d20cf1)+1d4"}),
        ("3d6!>5", "dice_explosion_bound", {"inclusive": "3d6x>=5", "strict": "3d6x>5"}),
        ("3d6!<2", "dice_explosion_bound", {"inclusive": "3d6x<=2", "strict": "3d6x<2"}),
        ("d88", "dice_digits", {"single": "1d88", "digits": "1d8*10+1d8"}),
        ("d666r1", "dice_digits", {"single": "1d666r1", "digits": "1d6*100+1d6*10+1d6"}),
        ("1d100<=45", "dice_comparison", {"formula": "1d100cs<=45"}),
        ("d% ≤ @n+10", "dice_comparison", {"formula": "d%cs≤(@n+10)"}),
        ("1d20+5 >= 15", "dice_comparison", {"formula": "{1d20+5}cs>=15"}),
        ("d66<30", "dice_comparison", {"formula": "{d66}cs<30"}),
        ("5d10>7", "dice_comparison_unclear", {"each": "5d10cs>7", "total": "{5d10}cs>7"}),
    ],
)
def test_a_refusal_shows_what_to_type_and_that_is_accepted(formula, code, offered):
    with raises_refusal(code, **offered) as caught:
        prepare(formula, {"n": 2})
    for written in offered.values():
        assert written in caught.value.message
        assert prepare(written, {"n": 2}).text == written


@pytest.mark.parametrize(
    ("formula", "near"),
    [
        ("1d6r7", "r7"),
        ("1d6rr<1", "rr<1"),
        ("2d6x>6", "x>6"),
        ("2d6xo10", "xo10"),
        ("1d20cs>20", "cs>20"),
        ("3d6cf<=0", "cf<=0"),
        ("4dfcs>=2", "cs>=2"),
        ("4d6cs>3df=0", "df=0"),
        ("1d(1d4)r5", "r5"),
        ("max(1, (1d6sf7)+2)", "sf7"),
        ("{1d6,1d8}cs>=(4+5)", "cs>=(4+5)"),
    ],
)
def test_a_modifier_that_can_never_match_is_refused(formula, near):
    with raises_refusal("dice_never_matches", near=near):
        prepare(formula)


@pytest.mark.parametrize(
    ("formula", "code", "values"),
    [
        ("2d10cs>=8x", "dice_after_count", {"near": "x", "count": "cs>=8"}),
        ("2d10evenr", "dice_after_count", {"near": "r", "count": "even"}),
        ("1d20cs>19cf<2", "dice_counted_twice", {"near": "cf<2", "count": "cs>19"}),
        ("pow(2,3)", "dice_function", {"name": "pow"}),
        ("1+sign(1d6)", "dice_function", {"name": "sign"}),
    ],
)
def test_what_would_lose_a_count_or_is_no_function_is_named(formula, code, values):
    with raises_refusal(code, **values):
        prepare(formula)


def test_a_multiplication_with_spaces_is_told_its_sign():
    with pytest.raises(Refusal, match=r"Multiply with \*"):
        prepare("2d6 x 10")


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("1d20cs<=@zero", [1], 0),
        ("1d20cs<=(@zero-5)", [1], 0),
        ("1d(@one)r6", [1], 1),
        ("(@one)d10cs>7+1", [8], 2),
        ("5d10cs>7+1", [8, 7, 10, 1, 2], 3),
        ("1d6cs>4+1d8cs>4", [5, 4], 1),
        ("1d20cs>=15*8", [15], 8),
        ("1d10x10", [10, 3], 13),
        ("1d10x1", [1, 3], 4),
    ],
)
def test_what_only_looks_like_a_mistake_is_rolled(formula, faces, total):
    assert roll_with_faces(formula, faces, {"zero": 0, "one": 1}).total == total


def test_a_d66_shows_its_two_dice():
    (term,) = roll_with_faces("d66", [3, 5]).terms
    assert (term.text, term.sides, term.faces, term.value) == ("d66", 6, (3, 5), 35)


def test_a_saved_character_opens_with_such_a_formula_and_rolling_it_says_what_to_type():
    play, line = InMemoryWorld(), {"kind": "roll", "name": "Gold", "values": {"formula": "2d6x10"}}
    sheet = {"kind": "character", "name": "Bob", "items": [line]}
    with raises_refusal("dice_times"):
        play.do(GM, "actor.create", **sheet)
    id = play.do(GM, "actor.import", system="generic", sheet=sheet)["id"]
    (item,) = play.view(GM)["actors"][id]["items"]
    assert item["values"] == {"formula": "2d6x10"}
    with raises_refusal("dice_times", product="2d6*10"):
        play.do(GM, "action.take", action="roll", actor=id, item=item["id"])
