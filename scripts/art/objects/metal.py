"""Sheet metal, the shapes it is cut to, and the paint and wear on it."""

import math
from collections.abc import Sequence

import numpy as np

from scripts.art.painting.canvas import Canvas, Patch, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade

ALLOY = "#9aa2ae"
GUNMETAL = "#464c5a"
SOOT = "#22252c"
BRASS = "#b8903e"
COPPER = "#a8643c"
WARNING = "#d0a434"


def plate(p: Patch, shape: Field, colour: str, top: Field | float) -> None:
    p.solid(shape, shade(colour, 1 + 0.025 * p.mottle + 0.012 * p.grit), top)


def polygon(p: Patch, sides: int, radius: float) -> Field:
    shape: Field = np.maximum.reduce([p.side(n * math.tau / sides) for n in range(sides)])
    return shape - radius


def spokes(p: Patch, count: int, radius: float, width: float) -> Field:
    """Return the shape of lines to the corners of a polygon."""
    corners = (polar(radius, (n + 0.5) * math.tau / count) for n in range(count))
    return union(*(p.line((0, 0), corner, width) for corner in corners))


def chamfered(p: Patch, length: float, width: float, cut: float, at: Point = (0, 0)) -> Field:
    du, dv = np.abs(p.u - at[0]) - length / 2, np.abs(p.v - at[1]) - width / 2
    shape: Field = np.maximum.reduce([du, dv, (du + dv + cut) / math.sqrt(2)])
    return shape


def stripes(along: Field, period: float, half_width: float) -> Field:
    """Return the shape of bands that lie on the multiples of `period`."""
    return ring((along + period / 2) % period - period / 2, half_width)


def bulge(shape: Field, radius: float) -> Field:
    """Return the height of a shape whose edge is rounded like a cylinder's of that radius."""
    height: Field = radius * np.sqrt(1 - np.clip(1 + shape / radius, 0, 1) ** 2)
    return height


def paint(p: Patch, shape: Field, colour: str) -> None:
    """Paint a marking that has worn thin in places."""
    p.stain(cover(shape) * (0.35 + 0.6 * ramp(p.mottle + p.grit / 2, -2.4, -0.3)), colour)


def hazard(p: Patch, shape: Field, along: Field | None = None) -> None:
    """Paint warning stripes: diagonal, unless they are counted `along` something else."""
    paint(p, shape, SOOT)
    paint(p, np.maximum(shape, stripes(p.u + p.v if along is None else along, 0.4, 0.1)), WARNING)


def rust(p: Patch, shape: Field, amount: float) -> None:
    decay = ramp(0.6 * p.mottle + 0.5 * p.broad + 0.2 * p.grit + 3 * amount, 1.2, 2.4)
    p.stain(cover(shape) * decay * 0.7, mix("#54342a", "#a06034", 0.5 + 0.2 * p.grit))


def grille(p: Patch, shape: Field, top: Field | float) -> None:
    plate(p, shape, GUNMETAL, top)
    p.carve(np.maximum(shape + 0.05, stripes(p.u, 0.11, 0.027)), 0.7)


def pipe(canvas: Canvas, route: Sequence[Point], radius: float, colour: str, top: float) -> None:
    """Draw a pipe or a hose, its axis at the height `top`."""
    p = canvas.patch(route[0], max(math.dist(route[0], at) for at in route) + 0.5, floor=0)
    shape = canvas.distance(route, 0.5)[p.window] - radius
    plate(p, shape, colour, top + bulge(shape, radius))
