"""Look-up tables whose rows each hold for a range of numbers."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Row = TypeVar("Row")

_UNBOUNDED = 2**53


class Band(NamedTuple):
    """A range of integers that is the key of a table's row; `Band(35)` is 35 and more."""

    low: int
    """The lowest value in the range."""
    high: int = _UNBOUNDED
    """The highest value in the range."""

    def __str__(self) -> str:
        if self.high == _UNBOUNDED:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def band_of(table: Mapping[Band, Row], value: int) -> Row:
    """Return the row whose band holds the value, in a table whose bands are in rising order.

    A value past either end of the table reads that end's row.
    """
    return next((row for band, row in table.items() if value <= band.high), table[max(table)])
