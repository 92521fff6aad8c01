"""Tests the tactics roll between two commanders in Étoiles Lointaines."""

from fractions import Fraction
from itertools import product

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal


@pytest.mark.parametrize(
    ("args", "faces", "initiative"),
    [
        ({"ct": [4, 3]}, [3, 3], 0),
        ({"ct": [4, 3]}, [1, 6], 1),
        ({"ct": [4, 3]}, [2, 3], None),
        ({"ct": [4, 3], "skilled": [False, True]}, [2, 3], 1),
    ],
)
def test_the_quick_tactics_roll_names_the_higher_side(table, args, faces, initiative):
    result = table.do(ANNE, "etoiles.tactics", faces, **args)
    assert result == {"faces": faces, "initiative": initiative}


@pytest.mark.parametrize(
    ("args", "code"),
    [
        ({"ct": [0, 3]}, "argument_too_small"),
        ({"ct": [3, 7]}, "argument_too_large"),
        ({"ct": [1, 2, 3]}, "argument_too_long"),
        ({"ct": [1, 2], "skilled": [1, 0]}, "argument_type"),
        ({}, "argument_missing"),
    ],
)
def test_a_bad_quick_tactics_roll_is_refused(table, args, code):
    with raises_refusal(code):
        table.do(ANNE, "etoiles.tactics", [], **args)


def test_a_tie_is_settled_by_strategist_rolls_until_they_differ(table):
    lia, orc = table.character("Lia", ANNE, ct=4, education=4), table.character("Orc", ct=3)
    table.take(ANNE, "tactics", lia, [2, 3, 1, 3, 1, 4], target=orc)
    assert table.read()[1:] == [
        "Lia: 6 | Roll 2 | CT 4",
        "Orc: 6 | Roll 3 | CT 3",
        "Opposition: strategist rolls",
        "Lia: 7 | Roll 1 | EDU + POU 6",
        "Orc: 7 | Roll 3 | EDU + POU 4",
        "Tied again",
        "Lia: 7 | Roll 1 | EDU + POU 6",
        "Orc: 8 | Roll 4 | EDU + POU 4",
        "Initiative: Orc",
    ]
    assert table.read(SPECTATOR)[2] == "Orc: ? | Roll 3 | CT ?"


def test_the_odds_of_a_tactics_roll_count_its_oppositions(table):
    lia, orc = table.character("Lia", ANNE, ct=4), table.character("Orc", ct=3, power=4)
    tactics = [a + 4 - b - 3 for a, b in product(range(1, 7), repeat=2)]
    strategy = [lead for a, b in product(range(1, 7), repeat=2) if (lead := a + 4 - b - 6)]
    settled = Fraction(sum(lead > 0 for lead in strategy), len(strategy))
    expected = (sum(lead > 0 for lead in tactics) + tactics.count(0) * settled) / 36
    assert Fraction(*table.preview(GM, "tactics", lia, target=orc)["chance"]) == expected
