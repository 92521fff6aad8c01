"""The test (test): a sum of d6, at or under a threshold (seuil de réussite)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tabard.rules import Act, Die, Line, Number, chance, say

Difficulty = Literal["easy", "average", "hard"]
Precision = Literal["vague", "normal", "precise"]
DICE: dict[Difficulty, dict[Precision, int]] = {
    "easy": {"vague": 1, "normal": 2, "precise": 3},
    "average": {"vague": 2, "normal": 3, "precise": 4},
    "hard": {"vague": 3, "normal": 4, "precise": 5},
}
BARE_DICE = 2
MOST_DICE = 20
"""That a GM may ask for."""


def succeeds(total: int, threshold: int) -> bool:
    return total <= threshold


def verdict(rolled: Number, threshold: Number) -> Line:
    if succeeds(rolled.value, threshold.value):
        return Line(say("success"), [rolled, threshold], "good")
    return Line(say("failure"), [rolled, threshold], "bad")


@dataclass(frozen=True, slots=True)
class Trial:
    threshold: Number
    dice: Number
    die: Die

    @property
    def chance(self) -> Fraction:
        return chance(self.dice.value, 6, lambda total: succeeds(total, self.threshold.value))


def plan_trial(act: Act, threshold: Number, dice: int) -> Trial:
    count = act.number("dice", dice).within(1, MOST_DICE)
    return Trial(threshold, count, act.die("roll", f"{count.value}d6"))
