"""A finished roll, laid out so that a client can draw its card without knowing the notation."""

from typing import Literal

from tabard_protocol.model import Model


class Die(Model):
    face: int
    """What came up: -1, 0 or 1 on a Fate die; 0 (tails) or 1 (heads) on a coin."""
    value: int
    """The face after `min` and `max`."""
    kept: bool = True
    """False once dropped or rerolled."""
    rerolled: bool = False
    exploded: bool = False
    outcome: Literal["success", "failure"] | None = None


class Term(Model):
    """One piece of the formula, in reading order."""

    kind: Literal["dice", "number", "symbol"]
    text: str
    """`4d6kh3`, `2`, `@force`, `+`, `floor(`, `}kh`."""
    value: int | float | None = None
    label: str = ""
    """The `[feu]` after the piece."""
    sides: int | Literal["fate", "coin"] | None = None
    dice: tuple[Die, ...] = ()
    kept: bool = True
    """False inside a member that its pool dropped."""


class Roll(Model):
    formula: str
    total: int | float
    terms: tuple[Term, ...]
    comment: str = ""
    """The text after `#`."""
