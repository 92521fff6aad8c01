"""The exact probabilities of sums of dice."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import TypeVar

T = TypeVar("T")


@cache
def _sum_counts(count: int, sides: int) -> Counter[int]:
    ways = Counter([0])
    for _ in range(count):
        grown: Counter[int] = Counter()
        for subtotal, times in ways.items():
            grown.update(dict.fromkeys(range(subtotal + 1, subtotal + sides + 1), times))
        ways = grown
    return ways


def outcomes(count: int, sides: int, read: Callable[[int], T]) -> dict[T, Fraction]:
    """Return the chance of each result that `read` makes of the sum of `count` dice."""
    ways = Counter[T]()
    for total, times in _sum_counts(count, sides).items():
        ways[read(total)] += times
    return {outcome: Fraction(times, sides**count) for outcome, times in ways.items()}


def chance(count: int, sides: int, succeeds: Callable[[int], bool]) -> Fraction:
    """Return the chance that the sum of `count` dice passes the test `succeeds`."""
    return outcomes(count, sides, succeeds).get(True, Fraction(0))
