"""An unlit map: a colour and a height for each pixel, so that shadows can be computed.

Lengths are in cells. A shape is a field of signed distances, negative inside.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from scripts.art.painting.pixel_arrays import (
    PIXELS_PER_CELL,
    Field,
    Point,
    noise,
    norm,
    ramp,
    rgb,
    shade,
)

Area = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class PointLight:
    """A light on the map, which shines `reach` cells from `height` and casts shadows."""

    at: Point
    reach: float
    colour: str
    power: float
    height: float = 1.0


class Canvas:
    """A map being painted: each pixel's colour, height and glow, with lights and seeded noise."""

    def __init__(self, columns: int, rows: int, seed: int) -> None:
        self.columns, self.rows = columns, rows
        self.rng = random.Random(seed)
        self.noise_rng = np.random.default_rng(seed)
        self.shape = (rows * PIXELS_PER_CELL, columns * PIXELS_PER_CELL)
        self.colour: Field = np.zeros((*self.shape, 3), np.float32)
        self.glow: Field = np.zeros_like(self.colour)
        self.height: Field = np.zeros(self.shape, np.float32)
        self.lights: list[PointLight] = []
        self.broad = self.noise(2.2, 6)
        self.mottle = self.noise(0.35, 4)
        self.grit = self.noise(0.06, 2)

    def noise(self, cells: float, octaves: int) -> Field:
        return noise(self.noise_rng, self.shape, cells, octaves)

    def patch(
        self, at: Point, reach: float, turn: float = 0, floor: float | None = None
    ) -> "Patch":
        """Return the square round `at`, measured from there along axes turned by `turn` radians."""
        x, y = at
        floor = self.read(self.height, at) if floor is None else floor
        return Patch(self, (x - reach, y - reach, x + reach, y + reach), at, turn, floor)

    def whole(self) -> "Patch":
        return Patch(self, (0, 0, self.columns, self.rows), (0, 0), 0, 0)

    def read(self, field: Field, at: Point) -> float:
        row = min(max(int(at[1] * PIXELS_PER_CELL), 0), self.shape[0] - 1)
        column = min(max(int(at[0] * PIXELS_PER_CELL), 0), self.shape[1] - 1)
        return float(field[row, column])

    def distance(self, line: Sequence[Point], reach: float = 2) -> Field:
        """Return how far each pixel is from a polyline, up to `reach`."""
        nearest = np.full(self.shape, reach, np.float32)
        for a, b in pairwise(line):
            (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
            area = (left - reach, top - reach, right + reach, bottom + reach)
            p = Patch(self, area, (0, 0), 0, 0)
            nearest[p.window] = np.minimum(nearest[p.window], p.line(a, b, 0))
        return nearest

    def scatter(self, count: int, odds: Field) -> Iterator[Point]:
        """Try `count` places, and keep each with the probability that `odds` gives there."""
        for _ in range(count):
            at = (self.rng.uniform(0, self.columns), self.rng.uniform(0, self.rows))
            if self.rng.random() < self.read(odds, at):
                yield at

    def near(self, at: Point, spread: float) -> Point:
        return self.rng.gauss(at[0], spread), self.rng.gauss(at[1], spread)

    def angle(self) -> float:
        return self.rng.uniform(0, math.tau)


class Patch:
    """A window on a canvas, with coordinates `u` and `v` in which shapes are made and painted."""

    def __init__(self, canvas: Canvas, area: Area, origin: Point, turn: float, floor: float):
        self.canvas, self.origin, self.turn, self.floor = canvas, origin, turn, floor
        left, top, right, bottom = (max(0, round(edge * PIXELS_PER_CELL)) for edge in area)
        self.window = (slice(top, bottom), slice(left, right))
        self.colour = canvas.colour[self.window]
        self.height = canvas.height[self.window]
        self.glow = canvas.glow[self.window]
        self.broad = canvas.broad[self.window]
        self.mottle = canvas.mottle[self.window]
        self.grit = canvas.grit[self.window]
        rows, columns = self.height.shape
        x = (np.arange(columns, dtype=np.float32)[None] + left + 0.5) / PIXELS_PER_CELL - origin[0]
        y = (np.arange(rows, dtype=np.float32)[:, None] + top + 0.5) / PIXELS_PER_CELL - origin[1]
        self.u: Field = x * math.cos(turn) + y * math.sin(turn)
        self.v: Field = y * math.cos(turn) - x * math.sin(turn)

    def place(self, u: float, v: float) -> Point:
        """Return where a point of this patch lies on the map."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return self.origin[0] + u * cos - v * sin, self.origin[1] + u * sin + v * cos

    def disc(self, radius: float, at: Point = (0, 0), squash: float = 1) -> Field:
        return norm(self.u - at[0], (self.v - at[1]) * squash) - radius

    def box(self, length: float, width: float, at: Point = (0, 0), corner: float = 0.02) -> Field:
        du = np.abs(self.u - at[0]) - length / 2 + corner
        dv = np.abs(self.v - at[1]) - width / 2 + corner
        outside = norm(np.maximum(du, 0), np.maximum(dv, 0))
        inside: Field = np.minimum(np.maximum(du, dv), 0)
        return outside + inside - corner

    def line(self, a: Point, b: Point, radius: float) -> Field:
        du, dv, u, v = b[0] - a[0], b[1] - a[1], self.u - a[0], self.v - a[1]
        along = np.clip((u * du + v * dv) / (du * du + dv * dv + 1e-9), 0, 1)
        return norm(u - along * du, v - along * dv) - radius

    def side(self, angle: float) -> Field:
        """Return the half plane behind a line through the origin that faces `angle`."""
        return self.u * math.cos(angle) + self.v * math.sin(angle)

    def streaks(self, along: Field, across: Field) -> Field:
        """Return the canvas's noise, read at other coordinates so as to stretch it."""
        rows, columns = self.canvas.shape
        start = self.canvas.rng.randrange(rows)
        stretched: Field = self.canvas.mottle[
            (across * PIXELS_PER_CELL + start).astype(int) % rows,
            (along * PIXELS_PER_CELL + columns // 2).astype(int) % columns,
        ]
        return stretched

    def stain(self, amount: Field, colour: str | Field) -> None:
        paint = rgb(colour) if isinstance(colour, str) else colour
        self.colour += (paint - self.colour) * amount[..., None]

    def darken(self, amount: Field) -> None:
        self.colour *= 1 - amount[..., None]

    def shine(self, amount: Field, colour: str) -> None:
        self.glow += shade(rgb(colour) ** 2.2, amount)

    def carve(self, shape: Field, depth: float = 0.5) -> None:
        self.darken(cover(shape) * depth)
        self.height -= cover(shape) * depth * 0.025

    def solid(
        self,
        shape: Field,
        colour: str | Field,
        top: Field | float,
        bevel: float = 0.03,
        ink: float = 0.7,
    ) -> None:
        """Lay a thing with a rounded edge and a dark outline over what is there."""
        inside = cover(shape)
        self.darken(ramp(shape, 0.024, 0.004) * ink)
        self.stain(inside, colour)
        edge = np.clip(1 + shape / bevel, 0, 1)
        surface = self.floor + top - bevel * 0.7 * (1 - np.sqrt(1 - 0.9 * edge * edge))
        self.height += (surface - self.height) * inside
        self.glow *= 1 - inside[..., None]


def cover(shape: Field) -> Field:
    """Return how much of each pixel a shape covers."""
    return np.clip(0.5 - shape * PIXELS_PER_CELL * 0.8, 0, 1)


def union(*shapes: Field) -> Field:
    merged: Field = np.minimum.reduce(shapes)
    return merged


def ring(shape: Field, half_width: Field | float) -> Field:
    return abs(shape) - half_width


def polar(radius: float, angle: float, centre: Point = (0, 0)) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
