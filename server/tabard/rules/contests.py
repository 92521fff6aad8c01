"""Opposed tests, and the values that a long contest wears down."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from tabard.rules.sayings import Meter, Saying
from tabard.rules.secrets import Number, Secret
from tabard_protocol.model import Model


class Standing(NamedTuple):
    """One side's result in an opposed test, which compares greater if it wins.

    A success beats a failure. Otherwise the larger margin wins.
    """

    succeeds: bool
    """Whether the side passed its test."""
    margin: int
    """The margin of its success or failure."""

    @classmethod
    def of(cls, succeeds: bool, margin: int) -> Self:
        """Make a standing in which any failure has a margin of 0, so that two failures tie."""
        return cls(succeeds, margin if succeeds else 0)

    def lead(self, other: "Standing") -> int | None:
        """Return the margin by which it beats the other side, or None if it does not.

        That is its whole margin if it alone succeeds.
        """
        if self <= other:
            return None
        return self.margin - (other.margin if other.succeeds == self.succeeds else 0)


def chance_to_beat(
    mine: Mapping[Standing, Fraction], theirs: Mapping[Standing, Fraction]
) -> Fraction:
    """Return the chance of winning an opposed test, given each side's `outcomes`."""
    wins = (p * q for own, p in mine.items() for other, q in theirs.items() if own > other)
    return sum(wins, Fraction(0))


class Reserve(Model):
    """A value that a contest wears down to 0, while the sheet keeps its own value."""

    left: int
    """The amount that is left."""
    full: int
    """The amount that it began with."""

    @classmethod
    def of(cls, full: int) -> Self:
        """Make a full reserve."""
        return cls(left=full, full=full)

    @property
    def is_spent(self) -> bool:
        """Whether nothing is left."""
        return self.left <= 0

    def worn(self, amount: int) -> Self:
        """Return a copy that is lower by this amount, but not below 0."""
        return self.model_copy(update={"left": max(self.left - max(amount, 0), 0)})

    def restored(self, amount: int) -> Self:
        """Return a copy that is higher by this amount, but not above `full`."""
        return self.model_copy(update={"left": min(self.left + max(amount, 0), self.full)})

    def meter(self, label: Saying, secret: Secret = (), team: str | None = None) -> Meter:
        """Return a `Meter` that shows it, with "?" for a reader who may not know `secret`."""
        left, full = (Number(value=value, secret=secret) for value in (self.left, self.full))
        return Meter(label, left, full, team)
