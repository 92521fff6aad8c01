"""Altars, graves and their contents."""

import math

import numpy as np

from scripts.art.objects.furniture import GOLD, open_book
from scripts.art.objects.light_sources import candles
from scripts.art.objects.stonework import ASHLAR, DARK_STONE, WALL_HEIGHT, crack, stone
from scripts.art.painting.canvas import Canvas, Patch, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade

BONE = "#ddd2b4"
MARBLE = "#b2b0a6"


def altar(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 1.4)
    stone(p, p.box(1.0, 2.2), DARK_STONE, 0.1)
    stone(p, p.box(0.82, 2.0), "#63696c", 0.42, 0.06)
    p.carve(ring(p.box(0.66, 1.84), 0.008), 0.35)
    cloth = p.box(0.92, 0.8)
    p.solid(cloth, mix("#7a222a", GOLD, cover(ring(cloth + 0.07, 0.016))), 0.44, 0.03)
    open_book(canvas, at, math.pi / 2)
    for side in (-0.68, 0.68):
        candles(canvas, p.place(0, side), 4, 1.25)


def grave(canvas: Canvas, at: Point, turn: float, slab: bool) -> None:
    """Draw a plot whose headstone leans back far enough to show its face."""
    p = canvas.patch(at, 1.2, turn, floor=0)
    plot = p.box(1.35, 0.66, corner=0.28) + 0.025 * p.mottle
    soil = shade("#5c4e3a", 1 + 0.08 * p.mottle + 0.07 * p.grit)
    p.stain(ramp(plot + 0.02 * p.grit, 0.12, -0.04), soil)
    p.height += ramp(plot, 0.1, -0.3) * (0.1 + 0.004 * p.grit)
    if slab:
        stone(p, p.box(1.15, 0.56, (0.05, 0)), ASHLAR[3], 0.18)
        _sword(p, 0.38)
        crack(p, p.box(1.15, 0.56, (0.05, 0)))
    stone(p, p.box(0.16, 0.72, (-0.55, 0)), ASHLAR[3], 0.24)
    head = union(p.box(0.24, 0.56, (-0.65, 0)), np.maximum(p.disc(0.28, (-0.72, 0)), p.u + 0.6))
    stone(p, head, ASHLAR[0], 0.25 - 0.35 * p.u, 0.05)
    p.carve(ring(p.disc(0.09, (-0.77, 0)), 0.014))


def _sword(p: Patch, half: float) -> None:
    guard = p.line((-half * 0.5, -half * 0.32), (-half * 0.5, half * 0.32), 0.018)
    p.carve(union(p.line((-half, 0), (half * 1.15, 0), 0.02), guard))


def sarcophagus(canvas: Canvas, at: Point, turn: float, ajar: float = 0) -> None:
    """Draw a knight's tomb, its lid swung aside by `ajar` radians."""
    p = canvas.patch(at, 1.2, turn)
    stone(p, p.box(1.9, 1.0), DARK_STONE, 0.12)
    stone(p, p.box(1.72, 0.82), ASHLAR[1], 0.36)
    p.solid(p.box(1.5, 0.6), "#1b191d", 0.2)
    skull(canvas, p.place(-0.5, -0.1), turn)
    lid = canvas.patch(p.place(ajar * 0.5, ajar * 0.9), 1.2, turn - ajar, p.floor)
    stone(lid, lid.box(1.7, 0.8), "#6f777b", 0.46, 0.06)
    lid.carve(ring(lid.box(1.54, 0.64), 0.007), 0.4)
    stone(lid, lid.box(0.26, 0.42, (-0.56, 0), 0.06), ASHLAR[1], 0.5)
    for side in (-1, 1):
        stone(lid, lid.line((0, side * 0.09), (0.64, side * 0.08), 0.078), MARBLE, 0.55, 0.08)
    stone(lid, lid.box(0.56, 0.38, (-0.14, 0), 0.12), MARBLE, 0.58, 0.14)
    for side in (-1, 1):
        elbow = (-0.08, side * 0.21)
        arm = union(lid.line((-0.34, side * 0.19), elbow, 0.06), lid.line(elbow, (-0.16, 0), 0.05))
        stone(lid, arm, MARBLE, 0.62, 0.06)
    stone(lid, lid.disc(0.125, (-0.54, 0)), MARBLE, 0.63, 0.12)
    blade = union(lid.line((-0.24, 0), (0.56, 0), 0.024), lid.box(0.04, 0.22, (-0.04, 0)))
    lid.solid(blade, "#bfa468", 0.66, 0.02, 0.5)


def _bone_surface(p: Patch, shape: Field, top: float, bevel: float) -> None:
    p.solid(shape, shade(BONE, p.canvas.rng.uniform(0.82, 1) + 0.04 * p.mottle), top, bevel, 0.6)


def skull(canvas: Canvas, at: Point, turn: float) -> None:
    p = canvas.patch(at, 0.24, turn)
    _bone_surface(p, union(p.disc(0.105), p.box(0.12, 0.12, (0.09, 0), 0.03)), 0.12, 0.06)
    eyes = [p.disc(0.028, (0.03, side)) for side in (-0.043, 0.043)]
    p.carve(union(*eyes, p.disc(0.013, (0.085, 0))), 0.88)


def bone(canvas: Canvas, at: Point, turn: float, half: float) -> None:
    p = canvas.patch(at, half + 0.1, turn)
    knobs = [p.disc(0.025, (end, side)) for end in (-half, half) for side in (-0.018, 0.018)]
    _bone_surface(p, union(p.line((-half, 0), (half, 0), 0.018), *knobs), 0.04, 0.02)


def bones(canvas: Canvas, at: Point, spread: float, count: int) -> None:
    for _ in range(count):
        where = canvas.near(at, spread)
        if canvas.read(canvas.height, where) < WALL_HEIGHT / 2:
            bone(canvas, where, canvas.angle(), canvas.rng.uniform(0.07, 0.17))
    for _ in range(count // 7):
        skull(canvas, canvas.near(at, spread * 0.8), canvas.angle())


def skeleton(canvas: Canvas, at: Point, turn: float) -> None:
    """Draw a skeleton that lies where it fell."""
    p = canvas.patch(at, 0.9, turn)
    p.darken(0.3 * ramp(p.disc(0.5, squash=1.6) + 0.06 * p.mottle, 0.2, -0.1))
    for n, span in enumerate((0.13, 0.16, 0.15, 0.12)):
        rib = ring(p.disc(0.25, (0.02 + n * 0.07, 0)), 0.013)
        _bone_surface(p, np.maximum.reduce([rib, np.abs(p.v) - span, p.u - 0.1]), 0.06, 0.015)
    _bone_surface(
        p, union(p.line((-0.3, 0), (0.2, 0), 0.02), p.disc(0.06, (0.2, 0), 0.55)), 0.07, 0.02
    )
    for u, v, angle in (
        (-0.14, 0.27, 0.9),
        (0.08, 0.37, 0),
        (-0.3, -0.27, 1.2),
        (-0.46, -0.44, 0.4),
        (0.38, 0.12, 0.3),
        (0.66, 0.15, -0.1),
        (0.37, -0.15, -0.5),
        (0.64, -0.2, 0.2),
    ):
        bone(canvas, p.place(u, v), turn + angle, 0.115)
    skull(canvas, p.place(-0.44, 0.02), turn + 0.4)


def urn(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius + 0.1, floor=0)
    clay = shade("#8c6244", canvas.rng.uniform(0.8, 1.1) + 0.05 * p.mottle)
    p.solid(p.disc(radius), clay, 0.4, radius)
    p.carve(ring(p.disc(radius * 0.75), 0.007), 0.35)
    p.solid(p.disc(radius * 0.48), clay, 0.45)
    p.carve(p.disc(radius * 0.3), 0.85)


def coins(canvas: Canvas, at: Point, count: int) -> None:
    for _ in range(count):
        p = canvas.patch(canvas.near(at, 0.2), 0.08)
        p.solid(p.disc(0.033), shade("#f2c650", canvas.rng.uniform(0.8, 1.05)), 0.012, 0.015, 0.4)


def cobweb(canvas: Canvas, corner: Point, facing: float, radius: float) -> None:
    """Draw a web strung across the quarter circle that `facing` bisects."""
    p = canvas.patch(corner, radius * 1.2, facing)
    spokes = [(n / 6 - 0.5) * math.pi / 2 for n in range(7)]
    threads = union(*(p.line((0, 0), polar(radius * 1.1, angle), 0.003) for angle in spokes))
    angle = np.arctan2(p.v, p.u)
    sagging = p.disc(0) * (1 + 0.07 * np.abs(np.sin(angle * 12)))
    rounds = np.maximum(ring(sagging % 0.15 - 0.075, 0.002), sagging - radius)
    sector = ramp(np.abs(angle), 0.81, 0.78)
    silk = cover(union(threads, rounds)) * ramp(p.mottle, -2, 0) * 0.75
    p.stain(sector * np.maximum(silk, 0.3 * ramp(p.disc(0), radius, 0)), "#e2e6ea")
