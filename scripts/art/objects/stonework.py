"""Stone floors, walls, pillars, rocks and rubble."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from scripts.art.painting.canvas import Area, Canvas, Patch, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade
from scripts.art.painting.wall_plan import PILLAR_RADIUS, WallPlan, bearing, midpoint

FLAGS = ("#7f7f76", "#767b7a", "#868274", "#717776", "#7c7b6e")
ASHLAR = ("#a5a69e", "#989d9c", "#adab9c", "#8c9192")
MORTAR = "#2f2e29"
DARK_STONE = "#525b60"
WALL_HEIGHT = 1.25
THICKNESS = 0.56


def stone(p: Patch, shape: Field, colour: str, top: Field | float, bevel: float = 0.04) -> None:
    """Draw a weathered, chipped piece of stone."""
    rng = p.canvas.rng
    blotches = p.streaks(p.u, p.v)
    chipped = shape + 0.003 * p.mottle + 0.012 * ramp(blotches + p.grit * 0.4, 0.8, 2.2)
    tone = rng.uniform(0.9, 1.07) + 0.05 * blotches + 0.028 * p.grit + 0.04 * p.broad
    tone -= 0.1 * ramp(chipped, -0.1, 0) * ramp(p.mottle, -1, 1)
    flaking = 0.009 * ramp(blotches, 0.5, 0.75) + 0.002 * blotches + 0.001 * p.grit
    p.solid(chipped, shade(colour, tone), top + flaking, bevel, 0.6)


def crack(p: Patch, within: Field) -> None:
    wander = p.side(p.canvas.angle()) + 0.03 * p.mottle + 0.005 * p.grit
    p.carve(np.maximum(ring(wander, 0.005 + 0.003 * p.broad), within), 0.6)


def room(canvas: Canvas, outline: Sequence[Point]) -> Field:
    """Return the shape of a closed outline."""
    p = canvas.whole()
    inside = np.zeros(canvas.shape, bool)
    for (ax, ay), (bx, by) in pairwise(outline):
        if ay != by:
            inside ^= ((ay > p.v) != (by > p.v)) & (p.u < ax + (p.v - ay) * (bx - ax) / (by - ay))
    distance = canvas.distance(outline)
    return np.where(inside, -distance, distance)


def flagstones(canvas: Canvas, floor: Field, ruin: Field) -> None:
    """Pave a shape; `ruin` is the chance that a stone is missing."""
    canvas.whole().darken(cover(floor) * ramp(ruin, 0.9, 0.2) * 0.45)
    rng = canvas.rng
    for at, length, width in _paving(canvas):
        if canvas.read(floor, at) > 0.75 or rng.random() < canvas.read(ruin, at) * (
            0.4 + length * width
        ):
            continue
        heave = 0.008 + 0.16 * canvas.read(ruin, at)
        p = canvas.patch(at, 0.65, rng.gauss(0, heave), floor=0)
        slab = p.box(length - 0.03, width - 0.03, corner=rng.uniform(0.03, 0.07))
        slab = np.maximum(slab, floor[p.window])
        tilt = p.side(canvas.angle()) * 0.025
        stone(p, slab, rng.choice(FLAGS), 0.035 + tilt, 0.035)
        if rng.random() < 0.24 + heave * 4:
            crack(p, slab)


def _paving(canvas: Canvas) -> Iterator[tuple[Point, float, float]]:
    """Yield random slabs on a half-cell lattice, so that joints agree with the client's grid."""
    taken = np.zeros((canvas.rows * 2, canvas.columns * 2), bool)
    for row, column in np.ndindex(*taken.shape):
        if taken[row, column]:
            continue
        tall, wide = canvas.rng.choice(((2, 2), (2, 2), (1, 2), (1, 2), (2, 1), (1, 1)))
        if taken[row, column : column + wide].any():
            wide = 1
        taken[row : row + tall, column : column + wide] = True
        yield (column / 2 + wide / 4, row / 2 + tall / 4), wide / 2, tall / 2


def build_walls(canvas: Canvas, plan: WallPlan) -> None:
    whole = canvas.whole()
    foot = union(*(canvas.distance(line) for line in plan.walls)) - THICKNESS / 2
    whole.darken(0.25 * ramp(foot + 0.08 * whole.mottle, 0.55, 0))
    whole.darken(0.7 * cover(foot - 0.04))
    for line in plan.walls:
        for a, b in pairwise(line):
            wall(canvas, a, b)
    for corner in dict.fromkeys(point for line in plan.walls for point in line):
        p = canvas.patch(corner, 0.5, floor=0)
        pier = p.box(0.7, 0.7, corner=0.05)
        p.darken(0.7 * cover(pier - 0.035))
        hip = np.minimum(-pier, 0.17) * 0.6
        stone(p, pier, ASHLAR[1], WALL_HEIGHT + 0.08 + hip)
    for at in plan.pillars:
        pillar(canvas, at)


def wall(canvas: Canvas, a: Point, b: Point, height: float = WALL_HEIGHT) -> None:
    length, rng = math.dist(a, b), canvas.rng
    core = canvas.patch(midpoint(a, b), length / 2 + 0.5, bearing(a, b), floor=0)
    core.solid(core.box(length, THICKNESS), MORTAR, height - 0.05, ink=0.85)
    for course in (-THICKNESS / 4, THICKNESS / 4):
        count = max(1, round(length / 0.52))
        stagger = 0.3 if course > 0 else -0.2
        joints = [(n + stagger + rng.uniform(-0.2, 0.2)) / count for n in range(1, count)]
        for start, end in pairwise([0, *joints, 1]):
            at = core.place((start + end - 1) * length / 2, course + rng.gauss(0, 0.007))
            p = canvas.patch(at, 0.6, core.turn + rng.gauss(0, 0.015), floor=0)
            block = p.box((end - start) * length - 0.015, THICKNESS / 2 - 0.01, corner=0.04)
            stone(p, block, rng.choice(ASHLAR), height + rng.uniform(0, 0.04), 0.05)


def pillar(canvas: Canvas, at: Point, height: float = 1.5) -> None:
    p = canvas.patch(at, 0.6, floor=0)
    p.darken(0.3 * ramp(p.box(0.88, 0.88), 0.15, 0))
    stone(p, p.box(0.88, 0.88, corner=0.06), DARK_STONE, 0.16, 0.06)
    stone(p, p.disc(PILLAR_RADIUS + 0.09), ASHLAR[3], 0.28, 0.08)
    flutes = 0.012 * np.cos(np.arctan2(p.v, p.u) * 14)
    stone(p, p.disc(PILLAR_RADIUS) + flutes, "#c2bfb2", height, 0.09)
    p.carve(ring(p.disc(0.17), 0.008), 0.3)
    crack(p, p.disc(PILLAR_RADIUS))


def fallen_pillar(canvas: Canvas, at: Point, turn: float, length: float) -> None:
    """Draw a length of pillar that lies on its side."""
    p = canvas.patch(at, length, turn, floor=0)
    across = np.clip(p.v / (PILLAR_RADIUS + 0.01), -1, 1)
    barrel = 0.2 + 0.26 * np.sqrt(1 - across**2) + 0.007 * np.cos(np.arcsin(across) * 14)
    broken = p.box(length, PILLAR_RADIUS * 2) + 0.025 * p.mottle * ramp(np.abs(p.u), 0.2, 0.4)
    stone(p, broken, ASHLAR[2], barrel)


def rock(canvas: Canvas, at: Point, radius: float, colour: str, floor: float | None = None) -> None:
    """Draw a faceted lump: the lowest of a few random planes."""
    p = canvas.patch(at, radius * 1.6 + 0.04, canvas.angle())
    rng = canvas.rng
    faces = [
        p.side(n * math.tau / 7 + rng.uniform(-0.3, 0.3)) - radius * rng.uniform(0.65, 1)
        for n in range(7)
    ]
    crown = np.minimum.reduce([-face * rng.uniform(0.5, 1.2) for face in faces])
    top = radius * 0.4 + np.minimum(crown, radius * 0.38 + 0.1 * p.u)
    # Sunk a little into what it lands on, or heaps would grow into towers.
    p.floor = min(p.floor, p.floor * 0.7) if floor is None else floor
    stone(p, np.maximum.reduce(faces), colour, top, min(0.04, radius / 2))


def rubble(canvas: Canvas, at: Point, spread: float, blocks: int) -> None:
    rng = canvas.rng
    for _ in range(blocks * 5):
        rock(canvas, canvas.near(at, spread * 1.4), rng.uniform(0.025, 0.08), rng.choice(ASHLAR))
    for _ in range(blocks):
        rock(canvas, canvas.near(at, spread), rng.uniform(0.09, 0.22), rng.choice(ASHLAR))
        if rng.random() < 0.55:
            p = canvas.patch(canvas.near(at, spread * 0.8), 0.45, canvas.angle())
            p.floor *= 0.6
            block = p.box(rng.uniform(0.3, 0.58), 0.27, corner=0.04)
            stone(p, block, rng.choice(ASHLAR), 0.2 + p.u * rng.uniform(-0.3, 0.3), 0.05)


def stairs(canvas: Canvas, area: Area, west: float, east: float) -> None:
    """Draw a flight between two heights, darker the lower it goes."""
    left, top, right, bottom = area
    count = round((right - left) / 0.33)
    tread, width = (right - left) / count, bottom - top
    for n in range(count):
        level = west + (east - west) * n / (count - 1)
        p = canvas.patch((left + (n + 0.5) * tread, top + width / 2), width / 2 + 0.1, floor=0)
        step = p.box(tread, width)
        stone(p, step, canvas.rng.choice(FLAGS), level)
        p.darken(cover(step) * (0.5 * ramp(p.u, 0.06, -tread / 2) + max(0, -level) * 0.3))


def rosette(canvas: Canvas, at: Point, radii: Sequence[float], top: float, colour: str) -> None:
    """Draw rings of wedge-shaped stones between successive radii."""
    for inner, outer in pairwise(radii):
        count, middle = round(outer * 11), (inner + outer) / 2
        for n in range(count):
            angle = (n + inner) * math.tau / count
            p = canvas.patch(polar(middle, angle, at), 0.6, angle, floor=0)
            band = ring(p.disc(middle, (-middle, 0)), (outer - inner) / 2 - 0.006)
            wedge = np.abs(p.v) - (p.u + middle) * math.tan(math.pi / count) + 0.008
            stone(p, np.maximum(band, wedge), colour, top)


def moss(canvas: Canvas, damp: Field) -> None:
    """Grow moss in the joints first, and on whole stones where `damp` nears 1."""
    p = canvas.whole()
    joints = ramp(p.colour.mean(-1), 0.34, 0.16)
    growth = damp * 2.6 - 1.85 + joints * 1.1 + 0.45 * canvas.noise(0.7, 5) + 0.2 * p.grit
    amount = ramp(growth, -0.15, 0.45) * ramp(damp, 0, 0.1)
    green = mix("#44602f", "#829448", 0.5 + 0.16 * p.mottle + 0.13 * p.grit)
    p.stain(amount * 0.88, shade(green, 1 - 0.35 * joints))
    p.height += amount * (0.008 + 0.002 * p.grit)
