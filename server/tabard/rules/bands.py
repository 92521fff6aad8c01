"""Tables whose rows each hold for a range of numbers."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Row = TypeVar("Row")

_UNBOUNDED = 2**53


class Band(NamedTuple):
    """From `low` to `high`, both included. `Band(35)` is 35 and more."""

    low: int
    high: int = _UNBOUNDED

    def __str__(self) -> str:
        if self.high == _UNBOUNDED:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def band_of(table: Mapping[Band, Row], value: int) -> Row:
    """The table rises. A value past either of its ends reads that end's row."""
    return next((row for band, row in table.items() if value <= band.high), table[max(table)])
