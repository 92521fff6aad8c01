"""The shapes of area templates: circles, cones, lines and rectangles."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabard.geometry.barriers import Floats
from tabard.geometry.distances import (
    RANGE_TOLERANCE,
    euclidean_reach,
    measure_offsets,
    point_towards,
    region_in_range,
)
from tabard.geometry.grids import EPSILON, GridLayout, Point
from tabard.geometry.regions import Region
from tabard_protocol.templates import TemplateShape


class TemplateGeometry(NamedTuple):
    """The area of one template.

    Its length is measured by the ruler of `layout`, except for a rectangle's.
    """

    shape: TemplateShape
    x: float
    y: float
    facing: float
    length: float
    width: float
    spread: float
    layout: GridLayout

    @property
    def origin(self) -> Point:
        return self.x, self.y

    @property
    def heading(self) -> float:
        """The direction in which it leaves its origin."""
        return self.facing + 45 * (self.shape == "rectangle")

    def region(self) -> Region:
        if self.shape in ("line", "rectangle"):
            ahead, left, right = self._sides()
            ends = self.origin, point_towards(self.origin, self.facing, ahead)
            corners = (ends[0], left), (ends[1], left), (ends[1], right), (ends[0], right)
            return Region.polygon(
                [point_towards(end, self.facing + 90, off) for end, off in corners]
            )
        whole = region_in_range(self.layout, self.origin, self.length)
        if self.shape == "circle" or self.spread >= 360:
            return whole
        turns = (self.facing + self.spread * (step / 8 - 0.5) for step in range(9))
        fan = [point_towards(self.origin, turn, 2 * self.length) for turn in turns]
        return whole & Region.polygon([self.origin, *fan])

    def contains_points(self, points: Floats) -> NDArray[np.bool_]:
        """Return which points it covers, its edge included."""
        offsets, turn = points - self.origin, math.radians(self.facing)
        ahead = offsets @ (math.sin(turn), -math.cos(turn))
        aside = offsets @ (math.cos(turn), math.sin(turn))
        if self.shape in ("line", "rectangle"):
            length, left, right = self._sides()
            # Of two rows of cells that its sides only graze, it covers one.
            held = (aside >= left - EPSILON) & (aside < right - 9 * EPSILON)
            held &= (ahead >= -EPSILON) & (ahead <= length + RANGE_TOLERANCE)
        else:
            held = measure_offsets(self.layout, offsets) <= self.length + RANGE_TOLERANCE
        if self.shape == "cone":
            held &= np.abs(np.arctan2(aside, ahead)) <= math.radians(self.spread / 2) + EPSILON
        return np.asarray(held & ~self.excludes_as_origin(points))

    def excludes_as_origin(self, points: Floats) -> NDArray[np.bool_]:
        """Return which points a cone or a line starts from, and so does not cover."""
        at_origin = np.hypot(*(points - self.origin).T) < RANGE_TOLERANCE
        return np.asarray(at_origin & (self.shape in ("cone", "line")))

    def _sides(self) -> tuple[float, float, float]:
        """Return how far it goes ahead, and where its left and right sides are."""
        if self.shape == "rectangle":
            return self.length, 0, self.width
        return (
            euclidean_reach(self.layout, self.length, self.facing),
            -self.width / 2,
            self.width / 2,
        )
