"""Line segments: whether a path crosses one, and whether one reaches a rectangle."""

from typing import NamedTuple

_EPSILON = 1e-9


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float

    @property
    def is_point(self) -> bool:
        return self.x1 == self.x2 and self.y1 == self.y2

    def side(self, x: float, y: float) -> int:
        """1 or -1 by the side of this segment's line that the point is on; 0 on the line."""
        cross = (self.x2 - self.x1) * (y - self.y1) - (self.y2 - self.y1) * (x - self.x1)
        return (cross > _EPSILON) - (cross < -_EPSILON)


def crosses(path: Segment, wall: Segment) -> bool:
    """Whether `path` meets `wall` from one side.

    Ending on the wall counts, or two moves would get through it; so does touching its end, or a
    diagonal would slip between two joined walls. Leaving a wall that one stands on does not.
    """
    start = wall.side(path.x1, path.y1)
    if start == 0 or wall.side(path.x2, path.y2) == start:
        return False
    return path.side(wall.x1, wall.y1) * path.side(wall.x2, wall.y2) <= 0


def reaches(segment: Segment, width: float, height: float) -> bool:
    """Whether any point of `segment` lies in the rectangle from the origin, edges included."""
    x1, y1, x2, y2 = segment
    if max(x1, x2) < 0 or min(x1, x2) > width or max(y1, y2) < 0 or min(y1, y2) > height:
        return False
    sides = {segment.side(x, y) for x in (0, width) for y in (0, height)}
    return sides not in ({1}, {-1})
