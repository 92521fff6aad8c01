"""Distances and free cells. A distance is a straight line, to the nearest whole cell."""

import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

Point = tuple[float, float]


class Footprint(NamedTuple):
    x: float
    y: float
    size: float

    @property
    def at(self) -> Point:
        return self.x, self.y

    def overlaps(self, other: "Footprint") -> bool:
        return max(abs(self.x - other.x), abs(self.y - other.y)) < (self.size + other.size) / 2

    def cells_to(self, other: "Footprint") -> int:
        """Between their nearest cells: 1 for neighbours, also across a corner."""
        bulk = (max(self.size, 1) + max(other.size, 1)) / 2 - 1
        across, down = abs(self.x - other.x) - bulk, abs(self.y - other.y) - bulk
        return _whole(math.hypot(max(across, 0), max(down, 0)))


def _whole(distance: float) -> int:
    return math.floor(distance + 0.5)


def places_around(centre: Point, radius: int, size: float, extent: Point) -> Iterator[Footprint]:
    """Those on the grid and on the map, for a token of that size."""
    half = max(math.ceil(size), 1) / 2

    def lines(middle: float, end: float) -> list[float]:
        first = max(math.floor(middle - half) - radius, 0)
        last = min(math.ceil(middle - half) + radius, math.floor(end - 2 * half))
        return [edge + half for edge in range(first, last + 1)]

    columns = lines(centre[0], extent[0])
    for y in lines(centre[1], extent[1]):
        for x in columns:
            if _whole(math.dist(centre, (x, y))) <= radius:
                yield Footprint(x, y, size)


def best_place(
    start: Footprint,
    places: Iterator[Footprint],
    obstacles: Collection[Footprint],
    shortfall: Callable[[Footprint], float],
) -> Footprint:
    """The free one that falls least short, and of those the nearest. `start` if none is better."""

    def merit(place: Footprint) -> tuple[float, float]:
        return round(shortfall(place), 6), math.dist(start.at, place.at)

    for place in sorted((start, *places), key=merit):
        if place is start or not any(map(place.overlaps, obstacles)):
            return place
    return start
