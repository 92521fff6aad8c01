"""How a test is resolved: a sum of d6, at or under a threshold (seuil de réussite)."""

from fractions import Fraction
from typing import Literal, NamedTuple

from tabard.rules import Act, Die, Line, Number, chance, say

Difficulty = Literal["easy", "average", "hard"]
Precision = Literal["vague", "normal", "precise"]
DICE: dict[Difficulty, dict[Precision, int]] = {
    "easy": {"vague": 1, "normal": 2, "precise": 3},
    "average": {"vague": 2, "normal": 3, "precise": 4},
    "hard": {"vague": 3, "normal": 4, "precise": 5},
}
CHARACTERISTIC_DICE = 2
MAX_DICE = 20
"""The most dice that a GM may ask for."""


def succeeds(total: int, threshold: int) -> bool:
    return total <= threshold


def verdict_line(rolled: Number, threshold: Number) -> Line:
    if succeeds(rolled.value, threshold.value):
        return Line(say("success"), [rolled, threshold], "good")
    return Line(say("failure"), [rolled, threshold], "bad")


class PlannedTest(NamedTuple):
    """A test that is ready to roll."""

    dice: int
    die: Die
    chance: Fraction


def plan_test(act: Act, threshold: Number, dice: int) -> PlannedTest:
    """Plan a test of so many d6, a number that the GM may change."""
    count = act.number("dice", dice).within(1, MAX_DICE).value
    odds = chance(count, 6, lambda total: succeeds(total, threshold.value))
    return PlannedTest(count, act.die("roll", f"{count}d6"), odds)
