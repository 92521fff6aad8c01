"""Opposed tests, and the values that a long contest wears down."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, Self

from tabard.rules.sayings import Meter, Saying
from tabard.rules.secrets import Number, Secret
from tabard_protocol.model import Model


class Standing(NamedTuple):
    """How one side's test went. The greater wins: a lone success, then the larger margin."""

    succeeds: bool
    margin: int

    @classmethod
    def of(cls, succeeds: bool, margin: int) -> Self:
        """For rules in which all failures are alike, so that two of them settle nothing."""
        return cls(succeeds, margin if succeeds else 0)

    def lead(self, other: "Standing") -> int | None:
        """What it wins by: its whole margin if it alone succeeds. None if it does not win."""
        if self <= other:
            return None
        return self.margin - (other.margin if other.succeeds == self.succeeds else 0)


def chance_to_beat(
    mine: Mapping[Standing, Fraction], theirs: Mapping[Standing, Fraction]
) -> Fraction:
    """Each side is as `outcomes` gives it."""
    wins = (p * q for own, p in mine.items() for other, q in theirs.items() if own > other)
    return sum(wins, Fraction(0))


class Reserve(Model):
    """A value that a contest wears down to nothing, while the sheet keeps its own."""

    left: int
    full: int

    @classmethod
    def of(cls, full: int) -> Self:
        return cls(left=full, full=full)

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def worn(self, amount: int) -> Self:
        return self.model_copy(update={"left": max(self.left - max(amount, 0), 0)})

    def restored(self, amount: int) -> Self:
        return self.model_copy(update={"left": min(self.left + max(amount, 0), self.full)})

    def meter(self, label: Saying, secret: Secret = (), team: str | None = None) -> Meter:
        """A reader who may not know `secret` gets its label, and "?"."""
        left, full = (Number(value=value, secret=secret) for value in (self.left, self.full))
        return Meter(label, left, full, team)
