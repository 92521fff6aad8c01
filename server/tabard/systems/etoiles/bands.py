"""The first column of a table that is rolled on."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Row = TypeVar("Row")


class Band(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def band_of(table: Mapping[Band, Row], face: int) -> Row:
    return next(row for band, row in table.items() if band.low <= face <= band.high)
