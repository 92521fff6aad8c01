"""Measures and enumerates square and hex grids. Neighbouring centres are always 1 apart."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tabard_protocol.records import Diagonals, Grid

Point = tuple[float, float]

EPSILON = 1e-6
HEX_ROW_SPACING = math.sqrt(3) / 2
"""The distance from one row of hexes to the next."""
_HEX_RADIUS = 1 / math.sqrt(3)


class GridLayout(NamedTuple):
    """A scene's kind of grid, its rule for diagonals and its origin."""

    grid: Grid = "square"
    diagonals: Diagonals = "straight"
    origin: Point = (0, 0)

    @property
    def is_hex(self) -> bool:
        return self.grid.startswith("hex")

    def measure(self, start: Point, end: Point) -> float:
        """Return a distance in cells, as the ruler reads it."""
        if self.grid == "none" or (self.grid == "square" and self.diagonals == "straight"):
            return math.dist(start, end)
        across, down = self.swap_if_columns((abs(end[0] - start[0]), abs(end[1] - start[1])))
        if self.is_hex:
            cells = max(down / HEX_ROW_SPACING, across + down / HEX_ROW_SPACING / 2)
        else:
            slant = min(across, down)
            dear = {"equal": 0, "alternate": math.floor(slant / 2 + EPSILON), "double": slant}
            cells = max(across, down) + dear[self.diagonals]
        # Or the square root of 3 would put a neighbour a hair out of range.
        return round(cells, 6)

    def steps_between(self, start: Point, end: Point, bulk: float) -> int:
        """Count the steps between two tokens whose mean size is `bulk`: 1 if they touch."""

        def whole(span: float) -> int:
            return max(math.floor(span - bulk + 0.5) + 1, 0)

        if self.grid != "square":
            return max(whole(self.measure(start, end)), 1)
        apart = whole(abs(end[0] - start[0])), whole(abs(end[1] - start[1]))
        # As the crow flies, a corner's 1.41 would keep a diagonal neighbour out of reach.
        cells = max(apart) if self.diagonals == "straight" else self.measure((0, 0), apart)
        return max(round(cells), 1)

    def hex_positions(self, near: Point, reach: int, side: int) -> Iterator[Point]:
        """Yield where a token may stand on hexes: on centres if its side is odd, else corners."""
        (x, y), (left, top) = self.swap_if_columns(near), self.swap_if_columns(self.origin)
        column, middle = round(x - left), round((y - top) / HEX_ROW_SPACING)
        spots = [(0.0, 0.0)] if side % 2 else [(0, -_HEX_RADIUS), (0.5, -_HEX_RADIUS / 2)]
        for row in range(middle - reach, middle + reach + 1):
            shift = 0.5 if bool(row % 2) == ("odd" in self.grid) else 0
            for across in range(column - reach, column + reach + 1):
                centre = left + 0.5 + shift + across, top + _HEX_RADIUS + row * HEX_ROW_SPACING
                yield from (
                    self.swap_if_columns((centre[0] + dx, centre[1] + dy)) for dx, dy in spots
                )

    def centres_in(self, low: Point, high: Point) -> list[Point]:
        """Return the centres of the cells between two corners, row by row."""
        (x, y), (left, top), (right, bottom) = map(self.swap_if_columns, (self.origin, low, high))
        pitch, y = (HEX_ROW_SPACING, y + _HEX_RADIUS) if self.is_hex else (1, y + 0.5)
        found: list[Point] = []
        for row in range(math.ceil((top - y) / pitch), math.floor((bottom - y) / pitch) + 1):
            shifted = self.is_hex and bool(row % 2) == ("odd" in self.grid)
            first, level = x + 0.5 + 0.5 * shifted, y + row * pitch
            columns = range(math.ceil(left - first), math.floor(right - first) + 1)
            found += [(first + column, level) for column in columns]
        return [(y, x) for x, y in found] if self.grid.endswith("columns") else found

    def footprint(self, at: Point, size: float) -> list[Point]:
        """Return the centres of the cells that a token fills. There is always one."""
        (x, y), half = at, max(size, 1) / 2 - EPSILON
        cells = self.centres_in((x - half, y - half), (x + half, y + half))
        if self.is_hex:
            cells = [cell for cell in cells if math.dist(cell, at) < half]
        if cells:
            return cells
        around = reversed(self.centres_in((x - 1, y - 1), (x + 1, y + 1)))
        return [min(around, key=lambda cell: round(math.dist(cell, at), 6))]

    def swap_if_columns(self, point: Point) -> Point:
        """Swap x and y on columns of flat hexes, which makes them rows of pointy ones."""
        return (point[1], point[0]) if self.grid.endswith("columns") else point


SQUARE_GRID = GridLayout()
