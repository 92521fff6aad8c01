"""Finding room on a grid."""

import math
from collections.abc import Iterable, Iterator
from itertools import repeat

from tabard.geometry.grids import HAIR, SQUARES, Layout, Point

_FARTHEST = 24


def free_cells(
    near: Point,
    size: float,
    scene: Point,
    occupied: Iterable[tuple[float, float, float]],
    layout: Layout = SQUARES,
) -> Iterator[Point]:
    """Centres for tokens of this size, nearest first, clear of each other and of `occupied`.

    Each of those is an x, a y and a size. It never ends: when there is no room left, they pile up.
    """
    side, taken = max(1, math.ceil(size)), list(occupied)
    places = (_on_hexes if layout.is_hex else _on_squares)(near, side, scene, layout)
    gauge = layout if layout.is_hex else Layout(diagonals="equal")
    # On a hex's corner, a token of even size is that much nearer to some of its neighbours.
    slack = 0.34 if layout.is_hex else HAIR
    for place in places:
        if all(gauge.measure(place, (x, y)) >= (side + s) / 2 - slack for x, y, s in taken):
            taken.append((*place, side))
            yield place
    yield from repeat(places[0])


def _on_squares(near: Point, side: int, scene: Point, layout: Layout) -> list[Point]:
    """With no grid, they are ranged around the very point."""

    def line(at: float, extent: float, origin: float) -> list[tuple[int, float]]:
        if layout.grid == "none":
            origin = at - side / 2
        first = math.ceil(-origin - 0.5)
        last = max(math.ceil(extent - origin - HAIR) - side, first)
        start = min(max(round(at - origin - side / 2), first), last)
        edges = range(max(start - _FARTHEST, first), min(start + _FARTHEST, last) + 1)
        return [(edge - start, origin + edge + side / 2) for edge in edges]

    columns, rows = map(line, near, scene, layout.origin)
    found = ((math.hypot(across, down), y, x) for down, y in rows for across, x in columns)
    return [(x, y) for _, y, x in sorted(found)]


def _on_hexes(near: Point, side: int, scene: Point, layout: Layout) -> list[Point]:
    inset = side / 2 - 0.5

    def kept(point: Point) -> Point:
        x, y = (max(min(at, end - inset), inset) for at, end in zip(point, scene, strict=True))
        return x, y

    at = kept(near)
    places = sorted(layout.stands(at, _FARTHEST, side), key=lambda place: math.dist(place, at))
    return [place for place in places if math.dist(place, kept(place)) < HAIR] or places[:1]
