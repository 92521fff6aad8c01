"""Estimates how many dice a reroll or an explosion is likely to add."""

import math
from dataclasses import dataclass
from fractions import Fraction

from tabard.dice.intervals import Interval
from tabard.dice.modifiers import REPEATING
from tabard.dice.syntax import DiceModifier
from tabard_protocol.refusals import Refusal


@dataclass(frozen=True)
class FaceBounds:
    """The faces of a die whose number of sides may itself be rolled."""

    lowest: int
    highest: Interval

    @property
    def all(self) -> Interval:
        return Interval(self.lowest, self.highest.high)


def estimate_extra_dice(
    modifier: DiceModifier, faces: FaceBounds, target: Interval | None, count: int, near: str
) -> int:
    """Estimate generously for `count` dice. Refuse a repetition that could match every face."""
    chance = _max_match_chance(faces, modifier.comparison, target)
    if modifier.name not in REPEATING:
        extra = count if chance else 0
    elif chance < 1:
        # Twice the mean, and twenty dice more for the long tail of a small throw.
        extra = math.ceil((2 * count + 20) * chance / (1 - chance))
    elif modifier.cap is None:
        raise Refusal("dice_endless", near=near)
    else:
        extra = modifier.cap
    return extra if modifier.cap is None else min(extra, modifier.cap)


def _max_match_chance(faces: FaceBounds, comparison: str, target: Interval | None) -> Fraction:
    """Return the highest chance that one die matches, over every possible die and target."""
    below = faces.lowest - 1
    fewest_faces, most_faces = faces.highest.low - below, faces.highest.high - below
    if target is None:
        return Fraction(1, fewest_faces)
    # From here on, faces are numbered from 1 whatever the die.
    low, high = target.low - below, target.high - below
    match comparison:
        case "<":
            chance = Fraction(math.ceil(high) - 1, fewest_faces)
        case "<=":
            chance = Fraction(math.floor(high), fewest_faces)
        case ">":
            chance = Fraction(most_faces - math.floor(low), most_faces)
        case ">=":
            chance = Fraction(most_faces - math.ceil(low) + 1, most_faces)
        case _:
            face = max(1, math.ceil(low))
            chance = Fraction(1 if face <= min(high, most_faces) else 0, max(face, fewest_faces))
    return min(max(chance, Fraction(0)), Fraction(1))
