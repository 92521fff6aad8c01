"""Exact chances."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache


@cache
def _ways(count: int, sides: int) -> Counter[int]:
    ways = Counter([0])
    for _ in range(count):
        grown: Counter[int] = Counter()
        for subtotal, times in ways.items():
            grown.update(dict.fromkeys(range(subtotal + 1, subtotal + sides + 1), times))
        ways = grown
    return ways


def chance(count: int, sides: int, succeeds: Callable[[int], bool]) -> Fraction:
    """That the sum of `count` dice succeeds."""
    ways = _ways(count, sides)
    return Fraction(sum(times for total, times in ways.items() if succeeds(total)), sides**count)
