"""Tests the dice notation: dice, arithmetic, parentheses and references."""

import unicodedata

import pytest

from tests.dice.scripted_rolls import roll_with_faces


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("2D6", [3, 4], 7),
        ("d20", [17], 17),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("1+D66", [6, 1], 62),
        ("d666", [2, 4, 1], 241),
        ("1d66", [7], 7),
        ("2d66", [7, 60], 67),
        ("d(66)", [7], 7),
        ("d660", [7], 7),
        ("2d6 × 10 ÷ 4", [3, 4], 17.5),
        ("2d6cs≥5", [5, 4], 1),
        ("4df", [1, 2, 3, 3], 1),
        ("4dF", [1, 1, 1, 2], -3),
        ("3dc", [2, 1, 2], 2),
        ("0d6", [], 0),
        ("999d6", [2] * 999, 1998),
        ("10/1d6", [4], 2.5),
        ("1d6x/1d6x", [6, 2, 4], 2),
    ],
)
def test_dice_add_up(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("2+3*4", 14),
        ("(2+3)*4", 20),
        ("10-3-2", 5),
        ("24/4/2", 3),
        ("7/2", 3.5),
        ("1/3*3", 1),
        ("0.1+0.2", 0.3),
        (".5*4", 2),
        ("-2*-3", 6),
        ("1--+-1", 0),
        ("floor(7/2)", 3),
        ("floor(-7/2)", -4),
        ("CEIL(7/2)", 4),
        ("round(2.5)", 3),
        ("round(-2.5)", -2),
        ("round(2.4)", 2),
        ("abs(2-5)", 3),
        ("trunc(7/2)", 3),
        ("trunc(-7/2)", -3),
        ("sqrt(49)", 7),
        ("sqrt(2.25)", 1.5),
        ("floor(SQRT(2)*1000)", 1414),
        ("min(4, 2, 3)", 2),
        ("max(4, 2, 3)", 4),
        ("9007199254740991", 2**53 - 1),
    ],
)
def test_arithmetic_is_exact_and_whole_totals_are_integers(formula, total):
    result = roll_with_faces(formula).total
    assert (result, type(result)) == (total, type(total))


@pytest.mark.parametrize(
    "formula", ["1d4 \u2212 1", "1d4\u20131", "1d4\u00a0-\u202f1", "\t1 d4 -1\n", "\u22121+1d4"]
)
def test_typographic_signs_and_spaces_read_as_plain_ones(formula):
    assert roll_with_faces(formula, [4]).total == 3


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("(2d4)d8", [1, 2, 8, 7, 6], 21),
        ("1d(2*3)", [6], 6),
        ("(1d2)d(1d4)", [2, 3, 3, 1], 4),
        ("1d20cs<=(10+5)", [15], 1),
        ("1d20cs<=(10+5)", [16], 0),
        ("1d20cs<=(2d6)", [9, 4, 5], 1),
        ("(7/2)d(9/2)", [4, 4, 1], 9),
        ("ceil(3/2)d6", [1, 2], 3),
        ("3d6kh(1+1)", [1, 5, 6], 11),
        ("(2)df", [3, 3], 2),
        ("2d(6)df=1", [1, 5], 4),
    ],
)
def test_parentheses_give_a_count_sides_or_a_target(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("(@n)d6", [1, 2], 3),
        ("1d@n", [2], 2),
        ("1d20cs<=@dextérité", [14], 1),
        ("@DEXTÉRITÉ", [], 14),
        (unicodedata.normalize("NFD", "@dextérité"), [], 14),
        ("@abilities.str.mod-1", [], -3),
        ("3-@abilities.str.mod", [], 5),
        ("floor(@tenth*10)", [], 1),
        ("@pv*10+@PV", [], 12),
    ],
)
def test_a_reference_reads_the_sheet(formula, faces, total):
    sheet = {"n": 2, "Dextérité": 14, "abilities.str.mod": -2, "tenth": 0.1, "pv": 1, "PV": 2}
    assert roll_with_faces(formula, faces, sheet).total == total


def test_the_longest_sum_and_the_deepest_nesting_roll():
    assert roll_with_faces("1" + "+1" * 499).total == 500
    assert roll_with_faces("-" * 999 + "1").total == -1
    assert roll_with_faces("0+1*-1d1kh(" * 20 + "1" + ")*-1" * 20, [1] * 20).total == 1
