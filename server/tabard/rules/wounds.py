"""Wound tracks: the degrees of harm, and what each costs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from tabard.rules.sheets import word
from tabard_protocol.phrases import Phrase
from tabard_protocol.systems import Box, Boxes


class Degree(NamedTuple):
    """One degree of harm on a `WoundTrack`."""

    key: str
    """The key of its name, the word `health.<key>`."""
    least: int
    """The least damage that reaches it."""
    penalty: int
    """The penalty that it gives."""

    @property
    def label(self) -> Phrase:
        """Its name, as a phrase."""
        return word(f"health.{self.key}")


@dataclass(frozen=True, slots=True)
class WoundTrack:
    """A scale of degrees of harm, which can be iterated, and indexed by a degree's key."""

    degrees: tuple[Degree, ...]
    """The degrees from the mildest, which also covers any damage below its own `least`."""

    def __iter__(self) -> Iterator[Degree]:
        return iter(self.degrees)

    def __getitem__(self, key: str) -> Degree:
        return next(degree for degree in self if degree.key == key)

    def at(self, damage: int) -> Degree:
        """Return the degree that this much damage reaches."""
        return self.worst(degree.key for degree in self if damage >= degree.least)

    def worst(self, keys: Iterable[str]) -> Degree:
        """Return the worst of the degrees that have these keys, or the mildest if there is none."""
        suffered = set(keys)
        reached = (degree for degree in reversed(self.degrees) if degree.key in suffered)
        return next(reached, self.degrees[0])

    def boxes(self, damage: int) -> Boxes:
        """Return the boxes to draw on a sheet: each degree but the last, with its points ticked."""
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
