"""Finds the parts of walls that lie under a segment that is drawn over them."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from tabard.geometry.grids import EPSILON, Point
from tabard.geometry.segments import WALL_OVERHANG, Segment

ON_WALL_TOLERANCE = 0.1
"""In cells, how far from a wall a segment may be drawn and still be on it."""
MAX_BULGE = 0.5
"""How far a curved line of walls may stray from a segment that has both its ends on it."""


class Overlap(NamedTuple):
    """The part of a wall that lies under a segment."""

    first: Point
    last: Point
    """Its ends, in the segment's direction."""
    start: float
    end: float
    """How far along the segment those are."""
    offsets: tuple[float, float]
    """How far from the segment they are."""
    reversed: bool
    """Whether the wall runs against the segment."""


def find_overlaps(segment: Segment, walls: Mapping[str, Segment]) -> dict[str, Overlap]:
    """Find the walls that run along `segment`, or round a bend from its start to its end."""
    length = segment.length
    bulge = max(ON_WALL_TOLERANCE, min(length / 4, MAX_BULGE))
    found = (
        {key: _overlap_with(segment, wall) for key, wall in walls.items()}
        if length > EPSILON
        else {}
    )
    parts = {key: part for key, part in found.items() if part and max(part.offsets) <= bulge}
    under = {key for key, part in parts.items() if max(part.offsets) <= ON_WALL_TOLERANCE}
    if len(under) < len(parts):
        starts = {
            key
            for key, part in parts.items()
            if part.start < ON_WALL_TOLERANCE and part.offsets[0] <= ON_WALL_TOLERANCE
        }
        ends = {
            key
            for key, part in parts.items()
            if part.end > length - ON_WALL_TOLERANCE and part.offsets[1] <= ON_WALL_TOLERANCE
        }
        under |= _connected_parts(parts, starts, forwards=True) & _connected_parts(
            parts, ends, forwards=False
        )
    return {key: part for key, part in parts.items() if key in under}


def _overlap_with(segment: Segment, wall: Segment) -> Overlap | None:
    """Return the part of `wall` between the two ends of `segment`, if it goes more along than
    across.
    """
    length, ends = segment.length, wall.ends
    (low, a), (high, b) = sorted((segment.distance_along(*end), end) for end in ends)
    start, end = max(low, 0), min(high, length)
    if (
        end - start < WALL_OVERHANG
        or abs(segment.offset(*a) - segment.offset(*b)) / length > high - low
    ):
        return None
    first, last = (
        (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))
        for share in ((start - low) / (high - low), (end - low) / (high - low))
    )
    offsets = abs(segment.offset(*first)) / length, abs(segment.offset(*last)) / length
    return Overlap(first, last, start, end, offsets, a != ends[0])


def _connected_parts(parts: Mapping[str, Overlap], seeds: set[str], *, forwards: bool) -> set[str]:
    """Return the seeds, and all the parts that follow on from them, end to end."""
    found, waiting = set(seeds), list(seeds)
    while waiting:
        part = parts[waiting.pop()]
        for key, other in parts.items():
            gap = dist(part.last, other.first) if forwards else dist(part.first, other.last)
            if key not in found and gap < ON_WALL_TOLERANCE / 2:
                found.add(key)
                waiting.append(key)
    return found
