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

FUNCTIONS: Mapping[str, Callable[..., ExactNumber]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    # Halves go up, as in JavaScript; Python's round() takes them to the even neighbour.
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "trunc": math.trunc,
    "sqrt": square_root,
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}
