"""Finding room on a square grid."""

import math
from collections.abc import Iterable, Iterator
from itertools import repeat

Point = tuple[float, float]
_FARTHEST = 24


def free_cells(
    near: Point, size: float, scene: Point, occupied: Iterable[tuple[float, float, float]]
) -> Iterator[Point]:
    """Centres for tokens of this size, nearest first, clear of each other and of `occupied`.

    Each of those is an x, a y and a size. It never ends: when there is no room left, they pile up.
    """
    side, taken = max(1, math.ceil(size)), list(occupied)
    left, top = (
        min(max(round(at - side / 2), 0), max(math.ceil(extent) - side, 0))
        for at, extent in zip(near, scene, strict=True)
    )
    span = range(-_FARTHEST, _FARTHEST + 1)
    for across, down in sorted(((a, d) for d in span for a in span), key=lambda s: math.hypot(*s)):
        x, y = left + across + side / 2, top + down + side / 2
        inside = all(
            side / 2 <= at <= math.ceil(end) - side / 2
            for at, end in zip((x, y), scene, strict=True)
        )
        if inside and all(max(abs(x - a), abs(y - b)) >= (side + s) / 2 for a, b, s in taken):
            taken.append((x, y, side))
            yield x, y
    yield from repeat((left + side / 2, top + side / 2))
