"""Trees, ferns and flowers, drawn leaf by leaf."""

import math

import numpy as np

from scripts.art.painting.canvas import Canvas, cover, polar
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade

Leaves = tuple[str, str]  # in shade, in light

OAK: Leaves = ("#24503a", "#86ab4c")
YEW: Leaves = ("#1c4440", "#589672")
AMBER: Leaves = ("#7a3b24", "#eba644")
MAPLE: Leaves = ("#5e2329", "#d46a3c")


def leaf(canvas: Canvas, at: Point, size: float, turn: float, colour: Field, top: float) -> None:
    p = canvas.patch(at, size + 0.03, turn)
    blade = np.hypot(p.u, np.abs(p.v) + size * 0.5) - size * 1.12
    p.floor = 0
    p.solid(blade, colour, top - 0.3 * np.abs(p.v), 0.01, 0.15)


def tree(canvas: Canvas, at: Point, radius: float, leaves: Leaves) -> None:
    """Draw a dome of leafy clumps, laid from the rim inwards. A small one is a bush."""
    rng = canvas.rng
    count = round(4 + 6.5 * radius**2)
    for n in reversed(range(count)):
        out = math.sqrt(n / count)
        size = rng.uniform(0.75, 1.2) * min(0.56, 0.14 + radius * 0.24)
        centre = polar(out * (radius - size * 0.6) * rng.uniform(0.85, 1.2), n * 2.4 + at[0], at)
        lean = (at[0] - centre[0] + at[1] - centre[1]) / radius
        top = radius * (0.5 + 0.42 * math.sqrt(1 - out * out)) + rng.uniform(0, 0.22)
        _clump(
            canvas, centre, size, top, leaves, 0.7 - 0.26 * out + 0.17 * lean + rng.gauss(0, 0.09)
        )


def _clump(canvas: Canvas, at: Point, size: float, top: float, leaves: Leaves, sun: float) -> None:
    rng = canvas.rng
    p = canvas.patch(at, size * 1.5, floor=0)
    if not p.height.size:
        return
    p.darken(0.3 * ramp(p.disc(size), size * 0.45, 0))
    p.solid(p.disc(size * 0.9), shade(leaves[0], 0.85), top - 0.16, 0.1, 0.3)
    count = round(size * size * 330) + 8
    for n in reversed(range(count)):
        out, angle = math.sqrt(n / count), n * 2.4 + rng.uniform(-0.3, 0.3)
        light = sun + 0.34 * out * math.cos(angle + 2.36) + 0.2 * (0.7 - out) + rng.gauss(0, 0.07)
        where = polar(out * size * rng.uniform(0.9, 1.08), angle, at)
        turn, level = angle + rng.gauss(0, 0.45), top - 0.14 * out * out
        leaf(canvas, where, rng.uniform(0.07, 0.105), turn, mix(*leaves, light), level)


def fern(canvas: Canvas, at: Point, radius: float) -> None:
    rng, ground = canvas.rng, canvas.read(canvas.height, at)
    for n in range(9):
        p = canvas.patch(at, radius + 0.05, n * 2.4 + at[0], floor=ground)
        along = np.clip(p.u / (radius * rng.uniform(0.7, 1)), 0, 1)
        spine = np.abs(p.v - rng.uniform(-0.5, 0.5) * p.u**2)
        teeth = 0.72 + 0.28 * np.sin((p.u - spine * 0.6) * 105)
        frond = spine - radius * 0.2 * np.sin(along**0.8 * math.pi) * teeth
        frond = np.maximum(frond, np.abs(along - 0.5) - 0.47)
        green = mix("#33653c", "#94bd5c", along * rng.uniform(0.7, 1.1))
        p.solid(frond, green, 0.07 + n * 0.006 + 0.06 * along, 0.01, 0.4)


def flowers(canvas: Canvas, at: Point, colour: str) -> None:
    for _ in range(canvas.rng.randint(4, 11)):
        p = canvas.patch(canvas.near(at, 0.17), 0.08, canvas.angle())
        petals = p.disc(0.033) + 0.009 * np.cos(np.arctan2(p.v, p.u) * 5)
        p.solid(petals, colour, 0.03, 0.01, 0.25)
        p.stain(cover(p.disc(0.01)), "#f0c850")


def fallen_leaves(canvas: Canvas, at: Point, spread: float, count: int) -> None:
    for _ in range(count):
        where = canvas.near(at, spread)
        colour = mix("#94482a", "#dba447", canvas.rng.random())
        level = canvas.read(canvas.height, where) + 0.015
        leaf(canvas, where, canvas.rng.uniform(0.04, 0.065), canvas.angle(), colour, level)


def ivy(canvas: Canvas, at: Point, shoots: int) -> None:
    for _ in range(shoots):
        where, heading = canvas.near(at, 0.15), canvas.angle()
        for _ in range(canvas.rng.randint(6, 16)):
            heading += canvas.rng.gauss(0, 0.4)
            where = polar(0.06, heading, where)
            spot, colour = canvas.near(where, 0.035), mix(*OAK, canvas.rng.uniform(0.2, 0.85))
            level = canvas.read(canvas.height, spot) + 0.012
            leaf(canvas, spot, 0.065, canvas.angle(), colour, level)


def fireflies(canvas: Canvas, at: Point) -> None:
    for _ in range(7):
        p = canvas.patch(canvas.near(at, 0.6), 0.2)
        p.shine(
            ramp(p.disc(0), 0.03, 0.005) * 2.5 + ramp(p.disc(0), 0.15, 0) ** 2 * 0.12, "#dcff78"
        )


def toadstools(canvas: Canvas, at: Point, colour: str, glow: float = 0) -> None:
    for _ in range(7):
        p = canvas.patch(canvas.near(at, 0.16), 0.15)
        radius = canvas.rng.uniform(0.035, 0.095)
        cap = p.disc(radius)
        p.solid(cap, mix(colour, "#f4f0e0", ramp(p.grit, 0.9, 1.4)), 0.1, radius)
        p.shine(ramp(cap, 0.005, -radius) * glow, colour)
