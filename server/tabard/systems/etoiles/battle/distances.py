"""Distances and free cells on the map. A distance is a straight line, to the nearest whole cell."""

import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

Position = tuple[float, float]


class Footprint(NamedTuple):
    """The square that a token covers: its centre and its size, in cells."""

    x: float
    y: float
    size: float

    @property
    def at(self) -> Position:
        return self.x, self.y

    def overlaps(self, other: "Footprint") -> bool:
        return max(abs(self.x - other.x), abs(self.y - other.y)) < (self.size + other.size) / 2

    def cells_to(self, other: "Footprint") -> int:
        """Count the cells between their nearest cells: 1 for neighbours, also across a corner."""
        bulk = (max(self.size, 1) + max(other.size, 1)) / 2 - 1
        across, down = abs(self.x - other.x) - bulk, abs(self.y - other.y) - bulk
        return round_cells(math.hypot(max(across, 0), max(down, 0)))


def round_cells(distance: float) -> int:
    return math.floor(distance + 0.5)


def places_around(
    centre: Position, radius: int, size: float, extent: Position
) -> Iterator[Footprint]:
    """Yield the places within a radius that are on the grid and the map, for a token's size."""
    half = max(math.ceil(size), 1) / 2

    def lines(middle: float, end: float) -> list[float]:
        first = max(math.floor(middle - half) - radius, 0)
        last = min(math.ceil(middle - half) + radius, math.floor(end - 2 * half))
        return [edge + half for edge in range(first, last + 1)]

    columns = lines(centre[0], extent[0])
    for y in lines(centre[1], extent[1]):
        for x in columns:
            if round_cells(math.dist(centre, (x, y))) <= radius:
                yield Footprint(x, y, size)


def best_place(
    start: Footprint,
    places: Iterator[Footprint],
    obstacles: Collection[Footprint],
    shortfall: Callable[[Footprint], float],
) -> Footprint:
    """Return the nearest of the free places that fall least short, or `start` if none is better."""

    def merit(place: Footprint) -> tuple[float, float]:
        return round(shortfall(place), 6), math.dist(start.at, place.at)

    for place in sorted((start, *places), key=merit):
        if place is start or not any(map(place.overlaps, obstacles)):
            return place
    return start
