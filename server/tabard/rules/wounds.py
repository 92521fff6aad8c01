"""Wound tracks: the degrees of harm, and what each costs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tabard.rules.sheets import word
from tabard_protocol.phrases import Phrase
from tabard_protocol.systems import Box, Boxes


class Degree(NamedTuple):
    """Named by the word `health.<key>`."""

    key: str
    least: int
    """The least damage that reaches it."""
    penalty: int

    @property
    def label(self) -> Phrase:
        return word(f"health.{self.key}")


@dataclass(frozen=True, slots=True)
class WoundTrack:
    degrees: tuple[Degree, ...]
    """From the mildest, which is also that of any damage below its own."""

    def __iter__(self) -> Iterator[Degree]:
        return iter(self.degrees)

    def __getitem__(self, key: str) -> Degree:
        return next(degree for degree in self if degree.key == key)

    def at(self, damage: int) -> Degree:
        return self.worst(degree.key for degree in self if damage >= degree.least)

    def worst(self, keys: Iterable[str]) -> Degree:
        suffered = set(keys)
        reached = (degree for degree in reversed(self.degrees) if degree.key in suffered)
        return next(reached, self.degrees[0])

    def boxes(self, damage: int) -> Boxes:
        """To draw on a sheet: each degree but the last, with the points that it holds."""
        return Boxes(
            boxes=tuple(
                Box(
                    label=degree.label,
                    size=worse.least - degree.least,
                    filled=min(max(damage - degree.least + 1, 0), worse.least - degree.least),
                    current=degree == self.at(damage),
                )
                for degree, worse in pairwise(self)
            )
        )
