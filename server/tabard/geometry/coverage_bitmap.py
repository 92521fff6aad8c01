"""A coarse bitmap of the parts of a rectangle that some shapes cover.

It tells whether a view adds anything to what is known, at a cost that does not grow with what is
known. The exact union of many views has thousands of corners.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

import numpy as np

from tabard.geometry.picture_masks import Dots
from tabard.geometry.regions import Region
from tabard.geometry.visibility_sweep import expand_ranges
from tabard_protocol.sight import Shape

_TILE_DOTS = 12
"""The side of a tile, in dots."""
_MAX_DOTS_PER_CELL = 6
_MAX_SIDE_DOTS = 1536
_MIN_NEW_DOTS = 2
"""Fewer new dots in a tile may be only rounding."""
_SAMPLE_X, _SAMPLE_Y = 0.4737, 0.5291
"""Where a dot is sampled: off its centre, through which so many walls and shadows pass."""


@dataclass(frozen=True, eq=False)
class Coverage:
    """An immutable bitmap of what is covered, with `scale` dots to a cell's side."""

    dots: Dots
    scale: float

    @staticmethod
    def blank(width: float, height: float) -> "Coverage":
        scale = min(_MAX_DOTS_PER_CELL, _MAX_SIDE_DOTS / max(width, height))
        rows, columns = (_TILE_DOTS * ceil(side * scale / _TILE_DOTS) for side in (height, width))
        return Coverage(np.zeros((rows, columns), dtype=bool), scale)

    def with_shapes(self, shapes: Iterable[Shape]) -> "Coverage":
        dots = self.dots.copy()
        for shape in shapes:
            window, inside = self._rasterise(shape)
            dots[window] |= inside
        return Coverage(dots, self.scale)

    def uncovered_tiles(self, shape: Shape) -> Region:
        """Return the tiles in which `shape` covers more."""
        window, inside = self._rasterise(shape)
        new = inside & ~self.dots[window]
        rows, columns = (side // _TILE_DOTS for side in new.shape)
        bands = (
            new.view(np.uint8).reshape(rows, _TILE_DOTS, new.shape[1]).sum(axis=1, dtype=np.uint8)
        )
        tiles = bands.reshape(rows, columns, _TILE_DOTS).sum(axis=2) >= _MIN_NEW_DOTS
        row, column = np.nonzero(np.diff(tiles, axis=1, prepend=False, append=False))
        top, sides = window[0].start + _TILE_DOTS * row[::2], window[1].start + _TILE_DOTS * column
        runs = np.column_stack([sides[::2], top, sides[1::2], top + _TILE_DOTS])
        return Region.boxes(runs / self.scale)

    def _rasterise(self, shape: Shape) -> tuple[tuple[slice, slice], Dots]:
        """Return the whole tiles around a shape, and which of their dots it covers."""
        rings = [np.reshape(ring, (-1, 2)) for polygon in shape for ring in polygon]
        starts = np.concatenate(rings or [np.zeros((1, 2))]) * self.scale - (_SAMPLE_X, _SAMPLE_Y)
        following = np.arange(1, len(starts) + 1)
        sizes = np.array([len(ring) for ring in rings] or [1])
        following[np.cumsum(sizes) - 1] -= sizes
        size = self.dots.shape[::-1]
        left, top = np.clip(starts.min(axis=0) // _TILE_DOTS * _TILE_DOTS, 0, size).astype(int)
        right, bottom = np.clip(
            (starts.max(axis=0) // _TILE_DOTS + 1) * _TILE_DOTS, 0, size
        ).astype(int)

        (x1, y1), (x2, y2) = starts.T, starts[following].T
        first, last = (
            np.clip(np.ceil(y), top, bottom).astype(np.intp) for y in np.sort([y1, y2], 0)
        )
        edge, row = expand_ranges(first, last - first, len(self.dots))
        x = x1[edge] + (row - y1[edge]) * (x2 - x1)[edge] / (y2 - y1)[edge]
        turns = np.zeros((bottom - top, right - left + 1), dtype=np.uint8)
        np.add.at(turns, (row - top, np.clip(np.ceil(x), left, right).astype(np.intp) - left), 1)
        inside = np.logical_xor.accumulate((turns[:, :-1] & 1).view(bool), axis=1)
        return (slice(top, bottom), slice(left, right)), inside
