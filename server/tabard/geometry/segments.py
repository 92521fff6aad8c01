"""Line segments: whether a path crosses one, and whether one reaches a rectangle."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from tabard.geometry.grids import Point

WALL_OVERHANG = 0.001
"""How far a wall reaches past its ends, in cells, to close the gaps that rounding leaves."""
_TOUCH_TOLERANCE = 1e-6
"""Any nearer to a wall, rounding could put a point on either side of it, or of the next in line."""


class Segment(NamedTuple):
    """The straight line between two points."""

    x1: float
    y1: float
    x2: float
    y2: float

    @property
    def is_point(self) -> bool:
        return self.x1 == self.x2 and self.y1 == self.y2

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.x1, self.y1), (self.x2, self.y2)

    @property
    def length(self) -> float:
        return hypot(self.x2 - self.x1, self.y2 - self.y1)

    def distance_along(self, x: float, y: float) -> float:
        """Return how far from its first end a point is, counted along its line."""
        across, down = self.x2 - self.x1, self.y2 - self.y1
        return ((x - self.x1) * across + (y - self.y1) * down) / (self.length or 1)

    def nearest_point(self, x: float, y: float) -> Point:
        """Return the segment's point that is nearest to this one."""
        share = min(max(self.distance_along(x, y) / (self.length or 1), 0), 1)
        return self.x1 + share * (self.x2 - self.x1), self.y1 + share * (self.y2 - self.y1)

    def offset(self, x: float, y: float) -> float:
        """Return a number whose sign is the side of the line that a point is on; 0 on the line."""
        return (self.x2 - self.x1) * (y - self.y1) - (self.y2 - self.y1) * (x - self.x1)


def crossing_fraction(path: Segment, wall: Segment) -> float | None:
    """Return the share of `path` after which it meets `wall` from one side, if it does.

    Ending on the wall counts, or two moves would get through it; so does touching its end, or a
    diagonal would slip between two joined walls. Leaving a wall that one stands on does not.
    """
    start, end = wall.offset(path.x1, path.y1), wall.offset(path.x2, path.y2)
    start, end = abs(start), end if start > 0 else -end
    length = hypot(wall.x2 - wall.x1, wall.y2 - wall.y1)
    if not start or path.is_point or end > _TOUCH_TOLERANCE * length:
        return None
    share = start / (start - min(end, 0))
    x, y = path.x1 + share * (path.x2 - path.x1), path.y1 + share * (path.y2 - path.y1)
    along = ((x - wall.x1) * (wall.x2 - wall.x1) + (y - wall.y1) * (wall.y2 - wall.y1)) / length
    return share if -WALL_OVERHANG <= along <= length + WALL_OVERHANG else None


def touches_rectangle(segment: Segment, width: float, height: float) -> bool:
    """Return whether `segment` has a point in the rectangle from the origin, edges included."""
    x1, y1, x2, y2 = segment
    if max(x1, x2) < 0 or min(x1, x2) > width or max(y1, y2) < 0 or min(y1, y2) > height:
        return False
    offsets = [segment.offset(x, y) for x in (0, width) for y in (0, height)]
    return min(offsets) <= 0 <= max(offsets)


def points_along_path(stops: Sequence[Point], stride: float, limit: int) -> list[Point]:
    """List up to `limit` points between a path's ends: its turns, then more, `stride` apart."""
    legs = list(pairwise(stops))
    places = list(stops[1:-1])
    stride = max(stride, sum(dist(*leg) for leg in legs) / (max(limit - len(places), 0) + 1))
    for (x1, y1), (x2, y2) in legs:
        parts = int(hypot(x2 - x1, y2 - y1) / stride)
        places += (
            (x1 + (x2 - x1) * n / parts, y1 + (y2 - y1) * n / parts) for n in range(1, parts)
        )
    return places[:limit]
