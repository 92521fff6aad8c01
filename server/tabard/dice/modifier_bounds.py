"""Bounds what modifiers could do to a total: `modifier_effects`, over intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from tabard.dice import limits, modifiers
from tabard.dice.intervals import Interval, function_bounds
from tabard.dice.syntax import DiceModifier

BoundedModifier = tuple[DiceModifier, Interval | None]
"""A modifier and the bounds of its operand."""


@dataclass
class _ThrowBounds:
    faces: Interval
    kept: Interval
    worth: Interval
    """What any one kept die could add to the total."""
    counted: bool = False
    """Whether a die's worth may have parted from its value."""

    def apply(self, modifier: DiceModifier, operand: Interval | None) -> None:
        name = modifier.name
        if name in modifiers.ADDING_DICE:
            self.worth |= self.faces
            if name in modifiers.EXPLOSIONS:
                max_added = limits.MAX_EXTRA_DICE if name == "x" else self.kept.high
                max_added = max_added if modifier.cap is None else min(max_added, modifier.cap)
                self.kept = Interval(self.kept.low, self.kept.high + max_added)
        elif name in modifiers.DEDUCTIONS:
            self.worth |= Interval(-1, -1) if name == "df" else -self.faces
            self.counted = True
        elif operand is None or name in modifiers.COUNTS:
            self.worth = Interval(0, 1)
            self.counted = True
        elif name in modifiers.KEEPS:
            self.kept = function_bounds("min", self.kept, operand.floor())
        elif name in modifiers.KEEPS_AND_DROPS:
            left = self.kept.combine("-", operand.floor())
            self.kept = function_bounds("max", left, Interval(0, 0))
        elif name in modifiers.CLAMPS:
            limit = operand.floor()
            clamped = function_bounds("max" if name == "min" else "min", self.worth, limit)
            self.worth = self.worth | limit if self.counted else clamped


def throw_total_bounds(
    count: Interval, faces: Interval, steps: Sequence[BoundedModifier]
) -> Interval:
    tally = _ThrowBounds(faces, count, faces)
    for modifier, operand in steps:
        tally.apply(modifier, operand)
    total = tally.kept.combine("*", tally.worth)
    for modifier, operand in reversed(steps):
        if operand and modifier.name == "ms":
            margin = total.combine("-", operand)
            return -margin if "<" in modifier.comparison else margin
    return total


def pool_total_bounds(members: Sequence[Interval], steps: Sequence[BoundedModifier]) -> Interval:
    """Bound a pool's total.

    This is exact for plain keeps and drops, since `{@bonus, 1}kh` is a usual way to write a floor.
    """
    lows = sorted(member.low for member in members)
    highs = sorted(member.high for member in members)
    for modifier, operand in steps:
        if (
            modifier.name not in modifiers.KEEPS_AND_DROPS
            or not operand
            or operand.low != operand.high
        ):
            count = Interval.around(len(members))
            return throw_total_bounds(count, reduce(Interval.__or__, members), steps)
        number = min(int(operand.low), len(lows))
        rest = len(lows) - number
        kept = {
            "kh": slice(rest, None),
            "kl": slice(number),
            "dh": slice(rest),
            "dl": slice(number, None),
        }[modifier.name]
        lows, highs = lows[kept], highs[kept]
    return Interval(sum(lows), sum(highs))
