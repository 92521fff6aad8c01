"""Furniture, doors, bridges and other things of wood and cloth."""

import math

import numpy as np

from scripts.art.painting.canvas import Area, Canvas, Patch, cover, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, rgb, shade
from scripts.art.painting.wall_plan import bearing, midpoint

OAK = "#8a6038"
WALNUT = "#65422a"
WEATHERED = "#977a58"
IRON = "#484a52"
GOLD = "#d8ac50"
BINDINGS = ("#8f2f2c", "#35587f", "#44703f", "#a57c3a", "#5e3c6c", "#c9b98f")


def wood(p: Patch, shape: Field, colour: str, top: Field | float) -> None:
    """Draw a piece of timber whose grain runs along the patch."""
    grain = p.streaks(p.u * 0.3, p.v * 7)
    tone = p.canvas.rng.uniform(0.88, 1.1) + 0.07 * grain + 0.025 * p.mottle
    p.solid(shape + 0.002 * p.mottle, shade(colour, tone), top + 0.001 * grain, 0.025)


def boards(p: Patch, length: float, width: float, count: int, colour: str, top: float) -> None:
    for n in range(count):
        across = ((n + 0.5) / count - 0.5) * width
        wood(p, p.box(length, width / count - 0.008, (0, across)), colour, top)


def nails(p: Patch, length: float, top: float) -> None:
    for end in (-1, 1):
        p.solid(p.disc(0.014, (end * (length / 2 - 0.08), 0)), IRON, top + 0.005, 0.01, 0.2)


def floorboards(canvas: Canvas, area: Area) -> None:
    left, top, right, bottom = area
    for row in range(round((bottom - top) * 4)):
        x = left
        while x < right:
            length = min(canvas.rng.uniform(1.1, 2.6), right - x)
            p = canvas.patch((x + length / 2, top + row / 4 + 0.125), length / 2 + 0.2, floor=0)
            wood(p, p.box(length, 0.24, corner=0.01), "#7c654a", 0.04)
            nails(p, length, 0.04)
            x += length


def bridge(canvas: Canvas, at: Point, length: float, width: float) -> None:
    deck, rng = canvas.patch(at, length, floor=0), canvas.rng
    for side in (-1, 1):
        wood(deck, deck.box(length, 0.16, (0, side * width * 0.3)), WALNUT, 0.12)
    count = round(length / 0.27)
    for n in range(count):
        along = (n + 0.5) / count - 0.5
        where = deck.place(along * length, rng.gauss(0, 0.03))
        p = canvas.patch(where, width, math.pi / 2 + rng.gauss(0, 0.02), floor=0)
        wood(p, p.box(width, 0.235), WEATHERED, 0.34 - 0.7 * along**2)
    for side in (-1, 1):
        across = side * (width / 2 - 0.12)
        wood(deck, deck.box(length, 0.1, (0, across)), OAK, 0.55)
        for along in (-0.47, 0, 0.47):
            wood(deck, deck.box(0.2, 0.2, (along * length, across), 0.05), OAK, 0.65)


def door(canvas: Canvas, a: Point, b: Point) -> None:
    p = canvas.patch(midpoint(a, b), 1.2, bearing(a, b), floor=0)
    length = math.dist(a, b)
    boards(p, length, 0.28, 2, "#c88444", 1.24)
    for along in (-0.2, 0.2):
        p.solid(p.box(0.07, 0.3, (along * length, 0)), IRON, 1.26, 0.015)
    for across in (-0.19, 0.19):
        p.solid(ring(p.disc(0.045, (0, across)), 0.013), GOLD, 0.6, 0.01)


def pew(canvas: Canvas, at: Point, turn: float, length: float, snapped: bool = False) -> None:
    p = canvas.patch(at, length / 2 + 0.3, turn, floor=0)
    splinters = p.u - length / 2 + 0.15 + 0.07 * p.streaks(p.u * 0, p.v * 6)
    end = splinters if snapped else p.u - length
    for width, across, colour, top in (
        (0.16, -0.12, OAK, 0.26),
        (0.16, 0.04, OAK, 0.26),
        (0.1, 0.17, WALNUT, 0.46),
    ):
        wood(p, np.maximum(p.box(length, width, (0, across)), end), colour, top)
    for side in (-1,) if snapped else (-1, 1):
        wood(p, p.box(0.09, 0.5, (side * length / 2, 0), 0.04), WALNUT, 0.48)
    for _ in range(5 * snapped):
        q = canvas.patch(canvas.near(p.place(length / 2, 0), 0.22), 0.35, canvas.angle(), 0)
        wood(q, q.box(canvas.rng.uniform(0.15, 0.5), 0.055), OAK, 0.1)


def carpet(canvas: Canvas, at: Point, length: float, width: float, dye: str, wear: float) -> None:
    """Draw a bordered rug, in rags towards its west end if `wear` nears 1."""
    p = canvas.patch(at, length / 2 + 0.2, floor=0)
    edge = p.box(length, width) + 0.006 * p.broad
    diamonds = np.abs((p.u + 0.5) % 1 - 0.5) + np.abs(p.v) * 1.25
    trim = union(
        ring(edge + 0.09, 0.022),
        ring(edge + 0.16, 0.007),
        ring(diamonds - 0.3, 0.016),
        diamonds - 0.09,
    )
    cloth = mix(dye, "#c9a05a", cover(trim) * (0.7 + 0.12 * p.grit + 0.1 * p.mottle))
    cloth = shade(cloth, 1 + 0.06 * p.mottle + 0.04 * p.grit - 0.2 * ramp(edge, -0.18, -0.14))
    trodden = ramp(blotches(p) + 0.3 * p.grit, -0.5, 2) * 0.4 * wear
    cloth += (rgb("#7d6c5c") - cloth) * trodden[..., None]
    rot = wear * (ramp(p.u, length * 0.2, -length * 0.6) + 0.45 * ramp(edge, -0.3, 0))
    holes = (rot * 1.9 - 2.05 + 0.55 * blotches(p) + 0.12 * p.grit) * 0.06
    folds = 0.007 * p.streaks(p.u * 0.7, p.v * 0.15)
    p.solid(np.maximum(edge, holes), cloth, 0.065 + folds * 0.8, 0.015, 0.45)


def blotches(p: Patch) -> Field:
    return p.streaks(p.u * 0.55, p.v * 0.8)


def barrel(canvas: Canvas, at: Point, radius: float = 0.33) -> None:
    p = canvas.patch(at, radius + 0.1, canvas.angle(), floor=0)
    wood(p, p.disc(radius), OAK, 0.55)
    p.carve(np.maximum(ring((p.v + 0.07) % 0.14 - 0.07, 0.005), p.disc(radius)))
    wood(p, ring(p.disc(radius - 0.055), 0.025), WEATHERED, 0.6)
    p.solid(ring(p.disc(radius - 0.005), 0.018), IRON, 0.58, 0.015)
    p.carve(p.disc(0.03, (0.1, 0.06)), 0.7)


def crate(canvas: Canvas, at: Point, turn: float) -> None:
    p = canvas.patch(at, 0.55, turn, floor=0)
    boards(p, 0.64, 0.64, 4, OAK, 0.45)
    wood(p, p.line((-0.26, -0.26), (0.26, 0.26), 0.045), WEATHERED, 0.48)
    wood(p, ring(p.box(0.58, 0.58), 0.04), WEATHERED, 0.5)


def chest(canvas: Canvas, at: Point, turn: float) -> None:
    p = canvas.patch(at, 0.6, turn, floor=0)
    lid = 0.42 - 2.2 * np.minimum(p.v**2, 0.08)
    wood(p, p.box(0.78, 0.5), "#7d4a2a", lid)
    for along in (-0.27, 0.27):
        p.solid(p.box(0.07, 0.52, (along, 0)), GOLD, lid + 0.02, 0.02)
    p.solid(p.box(0.12, 0.13, (0, 0.22)), GOLD, 0.38, 0.02)


def open_book(canvas: Canvas, at: Point, turn: float) -> None:
    p = canvas.patch(at, 0.35, turn)
    p.solid(p.box(0.46, 0.33), BINDINGS[0], 0.02, 0.01)
    for side in (-0.105, 0.105):
        p.solid(p.box(0.2, 0.28, (side, 0)), "#e6dab8", 0.05, 0.04, 0.4)
        p.darken(cover(p.box(0.13, 0.2, (side, 0))) * ramp(np.sin(p.v * 150), 0, 1) * 0.4)


def table(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 1.2, 0.05, floor=0)
    for seat in ((-0.35, 0.6), (0.45, -0.58)):
        wood(p, p.disc(0.19, seat), WALNUT, 0.25)
    boards(p, 1.7, 0.88, 4, WALNUT, 0.4)
    p.solid(p.box(0.24, 0.32, (0.6, 0.14)), "#d6c59c", 0.41, 0.01, 0.4)
    p.solid(p.disc(0.08, (-0.65, -0.22)), "#3f8a63", 0.55, 0.08)
    open_book(canvas, p.place(-0.25, 0.1), -0.2)


def shelves(canvas: Canvas, at: Point, turn: float, length: float) -> None:
    p, rng = canvas.patch(at, length / 2 + 0.2, turn, floor=0), canvas.rng
    wood(p, p.box(length, 0.42), "#4a3120", 0.5)
    along = 0.12 - length / 2
    while along < length / 2 - 0.12:
        thick, deep = rng.uniform(0.06, 0.11), rng.uniform(0.22, 0.32)
        if rng.random() < 0.85:
            spine = p.box(thick - 0.012, deep, (along, deep / 2 - 0.17), 0.01)
            p.solid(spine, rng.choice(BINDINGS), rng.uniform(0.58, 0.63), 0.02, 0.5)
        along += thick
    wood(p, ring(p.box(length, 0.42), 0.028), OAK, 0.66)
