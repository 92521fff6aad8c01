"""Tests which formulas are refused, and with what cause."""

import math

import pytest

from tabard.dice import prepare
from tabard_protocol.refusals import Refusal
from tests.dice.scripted_rolls import roll_with_faces


def refusal(formula, **references):
    with pytest.raises(Refusal) as caught:
        prepare(formula, references)
    return caught.value.code, *caught.value.values.values()


@pytest.mark.parametrize("formula", ["", " \u00a0", "# only a comment"])
def test_an_empty_formula_is_refused(formula):
    assert refusal(formula) == ("dice_empty",)


@pytest.mark.parametrize("formula", ["2d", "1d6+", "(1d6", "{1,2", "1d6cs>=", "max(1,"])
def test_a_formula_that_stops_early_is_refused(formula):
    assert refusal(formula) == ("dice_unfinished",)


@pytest.mark.parametrize(
    ("formula", "near"),
    [
        ("hello", "hello"),
        ("2d6 + * 3", "* 3"),
        ("1d6)", ")"),
        ("1d6 2", "2"),
        ("2d6[feu", "[feu"),
        ("1.5d6", "1.5d6"),
        ("1d6.5", ".5"),
        ("floor(1,2)", ",2)"),
        ("2d6 x 2", "x 2"),
        ("1d8 d6", "d6"),
        ("2d6x 2", "2"),
        ("3d6!!!?", "!!!?"),
        ("1d6cſ", "cſ"),
        ("1d6 # \udce9", "\ufffd"),
    ],
)
def test_a_syntax_error_points_at_its_place(formula, near):
    assert refusal(formula) == ("dice_syntax", near)


@pytest.mark.parametrize(
    ("formula", "limit"),
    [
        ("1000d6", 999),
        ("9" * 30 + "d6", 999),
        ("(999d6)d6", 999),
        ("(1d6x)d6", 999),
        ("999d6+999d6+3d6", 2000),
        ("999d1000x>1", 3000),
        ("1d1000rr<1000", 3000),
        ("1d1x5000=1", 3000),
        ("999d2xx", 3000),
    ],
)
def test_too_many_dice_are_refused(formula, limit):
    assert refusal(formula) == ("dice_too_many", limit)


@pytest.mark.parametrize(
    "formula", ["1" + "+1" * 500, "(" * 21 + "1" + ")" * 21, "{" * 999, "1d6" + "kh" * 17]
)
def test_a_long_or_deep_formula_is_refused(formula):
    assert refusal(formula) == ("dice_too_complex",)


@pytest.mark.parametrize(
    "formula",
    ["9007199254740992", "-9007199254740990-1d2", "d1000000000*d1000000000*0", "1/.1" + "/.1" * 15],
)
def test_a_number_that_a_browser_would_misread_is_refused(formula):
    assert refusal(formula) == ("dice_too_large", 2**53 - 1)


@pytest.mark.parametrize("value", [math.inf, -math.inf, math.nan, 10**400])
def test_a_reference_must_be_a_finite_number(value):
    assert refusal("@x", x=value) == ("dice_too_large", 2**53 - 1)


def test_a_die_has_at_most_a_billion_sides():
    assert refusal("d1000000001") == ("dice_too_large", 10**9)


@pytest.mark.parametrize(
    ("formula", "code", "near"),
    [
        ("1+(1d4-3)d6", "dice_negative_count", "(1d4-3)d6"),
        ("4d6kh(1df)", "dice_negative_count", "kh(1df)"),
        ("1d0", "dice_no_faces", "1d0"),
        ("1d(1/2)", "dice_no_faces", "1d(1/2)"),
        ("1d(1d4-1)", "dice_no_faces", "1d(1d4-1)"),
        ("sqrt(1d4-2)", "dice_negative_root", "sqrt(1d4-2)"),
        ("1/0", "dice_division_by_zero", "/0"),
        ("1/(1d2-1)", "dice_division_by_zero", "/(1d2-1)"),
        ("1/1d6cs", "dice_division_by_zero", "/1d6cs"),
        ("1/abs(1df)", "dice_division_by_zero", "/abs(1df)"),
        ("4d6kh>3", "dice_modifier", "kh>3"),
        ("4d6min", "dice_modifier", "min"),
        ("4d6ms", "dice_modifier", "ms"),
        ("4d6even2", "dice_modifier", "even2"),
        ("4d6cs2>3", "dice_modifier", "cs2>3"),
        ("4d6x(2)>3", "dice_modifier", "x(2)>3"),
        ("{1d6,1d8}x", "dice_modifier", "x"),
        ("{1d6,1d8}min2", "dice_modifier", "min2"),
        ("{1d6,1d8}cs", "dice_modifier", "cs"),
        ("1d20+@sagesse", "dice_unknown_key", "sagesse"),
    ],
)
def test_what_could_go_wrong_is_refused_before_any_roll(formula, code, near):
    assert refusal(formula) == (code, near)


@pytest.mark.parametrize(
    "formula",
    ["1d6rr<7", "1d6rr<=6", "1d1rr", "1d1x", "1d6x>=1", "1d6!>0", "1d6x>=(1d6)", "1d(1d6)x"],
)
def test_a_roll_that_could_never_end_is_refused(formula):
    assert refusal(formula) == ("dice_endless", formula)


@pytest.mark.parametrize(
    "formula",
    [
        "999d6x",
        "999d2x",
        "1d100rr<100",
        "1d6x>(1d6)",
        "1d(1d6)x6",
        "1dcrr",
        "10/4d6kh3",
        "10/1d6r",
        "10/max(1,1d6-3)",
        "10/(1d6min2-1)",
        "+".join(["1d6x"] * 50),
    ],
)
def test_a_roll_that_only_looks_risky_is_accepted(formula):
    assert prepare(formula).text == formula


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([3], "The roll needs more than the 1 faces given."),
        ([3, 4, 5], "The roll used only 2 of the faces given."),
        ([3, 7], "7 is not a face of d6."),
        ([0, 1], "0 is not a face of d6."),
    ],
)
def test_scripted_faces_must_fit_the_roll(faces, message):
    with pytest.raises(Refusal) as caught:
        roll_with_faces("2d6", faces)
    assert caught.value.message == message


def test_a_syntax_error_quotes_a_whole_word():
    assert refusal("1d20+5 Discrétion") == ("dice_syntax", "Discrétion")
