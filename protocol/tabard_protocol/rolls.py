"""A finished roll, laid out so that a client can draw its card without knowing the notation."""

from typing import Literal

from tabard_protocol.model import Model


class Term(Model):
    """One piece of the formula, in reading order.

    Its dice are parallel lists, since a map for each of 999 dice would weigh 25 times as much.
    """

    kind: Literal["dice", "number", "symbol"]
    text: str
    """`4d6kh3`, `2`, `@force`, `+`, `floor(`, `}kh`."""
    value: int | float | None = None
    label: str = ""
    """The `[feu]` after the piece."""
    sides: int | Literal["fate", "coin"] | None = None
    tally: Literal["successes", "failures", "margin"] | None = None
    """What `value` is, when it is not a sum."""
    faces: tuple[int, ...] = ()
    """What came up: -1, 0 or 1 on a Fate die; 0 (tails) or 1 (heads) on a coin."""
    values: tuple[int, ...] = ()
    """The faces after `min` and `max`."""
    dropped: tuple[int, ...] = ()
    """Places in `faces`, as are the next four. A rerolled die is dropped too."""
    rerolled: tuple[int, ...] = ()
    exploded: tuple[int, ...] = ()
    successes: tuple[int, ...] = ()
    failures: tuple[int, ...] = ()
    kept: bool = True
    """False inside a member that its pool dropped."""


class Roll(Model):
    formula: str
    total: int | float
    terms: tuple[Term, ...]
    comment: str = ""
    """The text after `#`."""
