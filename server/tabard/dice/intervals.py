"""Interval arithmetic: the lowest and highest value that a part of a formula could take."""

import math
from dataclasses import dataclass

from tabard.dice.arithmetic import FUNCTIONS, OPERATORS, ExactNumber


@dataclass(frozen=True)
class Interval:
    """The numbers from `low` to `high`, both included."""

    low: ExactNumber
    high: ExactNumber

    @staticmethod
    def around(*numbers: ExactNumber) -> "Interval":
        return Interval(min(numbers), max(numbers))

    def __contains__(self, number: ExactNumber) -> bool:
        return self.low <= number <= self.high

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __or__(self, other: "Interval") -> "Interval":
        return Interval.around(self.low, self.high, other.low, other.high)

    def floor(self) -> "Interval":
        return Interval(math.floor(self.low), math.floor(self.high))

    def combine(self, sign: str, other: "Interval") -> "Interval":
        """Bound the result of an operator. For a division, `other` must not hold zero."""
        operation = OPERATORS[sign]
        return Interval.around(
            *(operation(a, b) for a in (self.low, self.high) for b in (other.low, other.high))
        )


def function_bounds(name: str, *arguments: Interval) -> Interval:
    function = FUNCTIONS[name]
    ends = Interval.around(
        function(*[argument.low for argument in arguments]),
        function(*[argument.high for argument in arguments]),
    )
    # abs is the only function that turns round between the two ends.
    return Interval(0, ends.high) if name == "abs" and 0 in arguments[0] else ends
