"""Exact numbers, and what the notation's signs and functions do to them."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

ExactNumber = int | Fraction

_ROOT_SCALE = 10**12


def int_if_whole(number: ExactNumber) -> ExactNumber:
    """Return an `int` when whole: comparing a thousand dice with a `Fraction` is slow."""
    return number.numerator if number.denominator == 1 else number


def to_int_or_float(number: ExactNumber) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def square_root(number: ExactNumber) -> ExactNumber:
    """Round the root down to twelve decimals, so that a larger number never has a smaller one."""
    return int_if_whole(Fraction(math.isqrt(math.floor(number * _ROOT_SCALE**2)), _ROOT_SCALE))


OPERATORS: Mapping[str, Callable[[ExactNumber, ExactNumber], ExactNumber]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}

COMPARISONS: Mapping[str, Callable[[ExactNumber, ExactNumber], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

FUNCTIONS: Mapping[str, Callable[[list[ExactNumber]], ExactNumber]] = {
    "floor": lambda numbers: math.floor(numbers[0]),
    "ceil": lambda numbers: math.ceil(numbers[0]),
    # Halves go up, as in JavaScript; Python's round() takes them to the even neighbour.
    "round": lambda numbers: math.floor(numbers[0] + Fraction(1, 2)),
    "trunc": lambda numbers: math.trunc(numbers[0]),
    "sqrt": lambda numbers: square_root(numbers[0]),
    "abs": lambda numbers: max(numbers[0], -numbers[0]),
    "min": min,
    "max": max,
}
