"""Computes the visibility polygon of a point, by an angular sweep around it.

The ends of the walls cut the full turn into wedges, and in each wedge one wall ends the view. Walls
are taken nearest first, and those behind what is already found are never swept, so the cost follows
what is in view and not the size of the map.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabard.geometry.barriers import (
    LIMITED,
    WAY,
    X1,
    X2,
    Y1,
    Y2,
    Barriers,
    Floats,
    distances_to_walls,
)
from tabard.geometry.segments import WALL_OVERHANG

BoundingBox = tuple[float, float, float, float]
Indices = NDArray[np.intp]

_MIN_WEDGE_RADIANS = 1e-9
"""A narrower wedge is only rounding."""
_INITIAL_REACH = 8
_INITIAL_BATCH = 48
_ANGLE_BINS = 512
_MAX_CUTS = 64


class _Faces(NamedTuple):
    """Walls as an eye at the origin meets them. At an angle, nearness is `a cos + b sin`."""

    start: Floats
    end: Floats
    """Below `start` for one that spans the half turn at which angles wrap."""
    a: Floats
    b: Floats
    limited: NDArray[np.bool_]
    distance: Floats

    def select(self, which: Indices | NDArray[np.bool_]) -> "_Faces":
        return _Faces._make(column[which] for column in self)

    def concatenate(self, other: "_Faces") -> "_Faces":
        return _Faces._make(map(np.concatenate, zip(self, other, strict=True)))


class _Wedges(NamedTuple):
    angles: Floats
    """Their sides, from minus a half turn to a half turn."""
    face: Indices
    first: Floats
    last: Floats
    """How far the view goes along each side."""


def visibility_polygon(barriers: Barriers, x: float, y: float, box: BoundingBox) -> Floats:
    """Return the corners of what is seen from a point that lies inside `box` and on no wall."""
    left, top, right, bottom = box
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    frame = np.hstack([corners, np.roll(corners, -1, axis=0), np.zeros((4, 2))])
    faces, wedges, points = _faces_from_point(frame, x, y), None, corners
    untried, reach, batch_size = (
        barriers.overlapping_box(*box),
        float(_INITIAL_REACH),
        _INITIAL_BATCH,
    )
    while True:
        # Each round looks twice as far, but only where the view is still open.
        bounds = (*points.min(axis=0), *points.max(axis=0))
        untried &= barriers.overlapping_box(*bounds)
        if wedges is not None and not untried.any():
            # So that a corner seen from two places is one point: overlays are twice as fast.
            return points.round(9)
        near = untried & barriers.overlapping_box(x - reach, y - reach, x + reach, y + reach)
        untried &= ~near
        waiting = _faces_from_point(barriers.rows[near], x, y)
        waiting = waiting.select(np.argsort(waiting.distance))
        while wedges is None or len((waiting := _drop_hidden_faces(waiting, wedges)).start):
            faces = faces.concatenate(_Faces._make(column[:batch_size] for column in waiting))
            waiting = _Faces._make(column[batch_size:] for column in waiting)
            wedges, batch_size = _sweep(faces), 2 * batch_size
            points = _corners(wedges) + np.array([x, y])
        reach *= 2


def _faces_from_point(rows: Floats, x: float, y: float) -> _Faces:
    limited = rows[:, LIMITED] > 0
    dx, dy = rows[:, X2] - rows[:, X1], rows[:, Y2] - rows[:, Y1]
    length = np.hypot(dx, dy)
    # A limited wall is not lengthened: the joint of two would count as two crossings.
    more = np.where(limited, 0, WALL_OVERHANG / length)
    ax, ay = rows[:, X1] - x, rows[:, Y1] - y
    offset = ax * dy - ay * dx
    first = np.arctan2(ay - more * dy, ax - more * dx)
    second = np.arctan2(rows[:, Y2] - y + more * dy, rows[:, X2] - x + more * dx)
    facing = (np.abs(offset) > 1e-9 * length) & (rows[:, WAY] * offset >= 0)
    offset = np.where(facing, offset, 1)
    start, end = np.where(offset > 0, first, second), np.where(offset > 0, second, first)
    facing &= (end > start) | (start - end > 3)
    nearest = distances_to_walls(rows, x, y) - WALL_OVERHANG
    return _Faces(start, end, dy / offset, -dx / offset, limited, nearest).select(facing)


def expand_ranges(first: Indices, counts: Indices, around: int) -> tuple[Indices, Indices]:
    """Return every pair of a row and one of the `counts` places from its `first`, on a circle."""
    rows = np.repeat(np.arange(len(first)), counts)
    steps = np.arange(len(rows)) - np.repeat(np.cumsum(counts) - counts, counts)
    return rows, (first[rows] + steps) % around


def _angle_bins(start: Floats, end: Floats) -> tuple[Indices, Indices]:
    first, last = (
        ((side + np.pi) * _ANGLE_BINS / (2 * np.pi)).astype(np.intp) for side in (start, end)
    )
    return expand_ranges(first, last - first + 1 + _ANGLE_BINS * (end < start), _ANGLE_BINS)


def _drop_hidden_faces(faces: _Faces, wedges: _Wedges) -> _Faces:
    """Leave out the faces that lie wholly beyond the view."""
    if not len(faces.start):
        return faces
    farthest = np.zeros(_ANGLE_BINS)
    wedge, bins = _angle_bins(wedges.angles[:-1], wedges.angles[1:])
    np.maximum.at(farthest, bins, np.maximum(wedges.first, wedges.last)[wedge])
    face, bins = _angle_bins(faces.start, faces.end)
    kept = np.zeros(len(faces.start), dtype=bool)
    kept[face[faces.distance[face] <= farthest[bins]]] = True
    return faces.select(kept)


def _sweep(faces: _Faces) -> _Wedges:
    angles = np.concatenate([faces.start, faces.end, [-np.pi, np.pi]])
    for _ in range(_MAX_CUTS):
        angles = np.sort(angles)
        angles = angles[np.diff(angles, prepend=-9.0) > _MIN_WEDGE_RADIANS]
        wedges, crossings = _find_wedges(faces, angles)
        if not len(crossings):
            break
        angles = np.concatenate([angles, crossings])
    return wedges


def _find_wedges(faces: _Faces, angles: Floats) -> tuple[_Wedges, Floats]:
    """Return the wall that ends each wedge at its middle, and the angles at which another crosses
    it.
    """
    middles, count = (angles[:-1] + angles[1:]) / 2, len(angles) - 1
    first, last = np.searchsorted(middles, faces.start), np.searchsorted(middles, faces.end)
    face, wedge = expand_ranges(first, last - first + count * (faces.end < faces.start), count)
    a, b = faces.a[face], faces.b[face]
    nearness = a * np.cos(middles)[wedge] + b * np.sin(middles)[wedge]
    if (limited := faces.limited[face]).any():
        # The first limited wall lets sight through, and so does its copy laid over it.
        foremost = np.zeros(count)
        np.maximum.at(foremost, wedge[limited], nearness[limited])
        nearness[limited & (nearness >= foremost[wedge] * (1 - 1e-9))] = -1
    best, ending = np.zeros(count), np.zeros(count, dtype=np.intp)
    np.maximum.at(best, wedge, nearness)
    won = nearness == best[wedge]
    ending[wedge[won]] = face[won]

    cos, sin, own_a, own_b = np.cos(angles), np.sin(angles), faces.a[ending], faces.b[ending]
    sides = own_a * cos[:-1] + own_b * sin[:-1], own_a * cos[1:] + own_b * sin[1:]
    da, db = a - own_a[wedge], b - own_b[wedge]
    before, after = da * cos[wedge] + db * sin[wedge], da * cos[wedge + 1] + db * sin[wedge + 1]
    cut = (before * after < 0) & (np.minimum(np.abs(before), np.abs(after)) > 1e-9 * best[wedge])
    low, high = angles[wedge[cut]], angles[wedge[cut] + 1]
    crossings = low + (np.arctan2(-da[cut], db[cut]) - low) % np.pi
    inside = (crossings > low + 2 * _MIN_WEDGE_RADIANS) & (
        crossings < high - 2 * _MIN_WEDGE_RADIANS
    )
    near, far = (1 / np.maximum(side, 1e-8) for side in sides)
    return _Wedges(angles, ending, near, far), crossings[inside]


def _corners(wedges: _Wedges) -> Floats:
    turns = wedges.face != np.roll(wedges.face, 1)
    # Where one wall gives way to another: the end of the former, then the start of the latter.
    lengths = np.column_stack([np.roll(wedges.last, 1)[turns], wedges.first[turns]])
    jumps = np.abs(lengths[:, 0] - lengths[:, 1]) > 1e-7
    kept = np.column_stack([jumps, np.ones_like(jumps)]).ravel()
    angles, reach = np.repeat(wedges.angles[:-1][turns], 2)[kept], lengths.ravel()[kept]
    return np.column_stack([reach * np.cos(angles), reach * np.sin(angles)])
