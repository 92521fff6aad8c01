"""Fires, torches, candles and runes. Each that lights the map adds a light to the canvas."""

import math

import numpy as np

from scripts.art.objects.furniture import IRON, WALNUT, wood
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Point, ramp, shade

FIRELIGHT = "#ffb058"
CANDLELIGHT = "#ffc070"
WITCHLIGHT = "#4fe8d8"


def fire(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 2, canvas.angle())
    swirl = np.arctan2(p.v, p.u) + p.disc(0) / radius * 0.9
    tongues = 1 + 0.17 * np.sin(swirl * 5) + 0.12 * np.sin(swirl * 8 + 1) + 0.07 * p.grit
    heat = 1 - p.disc(0) / (radius * tongues)
    p.darken(ramp(heat, 0, 0.2) * 0.8)
    p.shine(ramp(heat, -0.05, 0.15) * 1.2, "#ff6418")
    p.shine(ramp(heat, 0.2, 0.5) * 1.6, "#ffb838")
    p.shine(ramp(heat, 0.5, 0.85) * 2.2, "#fff2c8")


def brazier(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 0.9, canvas.angle(), floor=0)
    p.darken(0.3 * ramp(p.disc(0.3) + 0.05 * p.mottle, 0.35, 0))
    for leg in range(4):
        p.solid(p.line((0, 0), polar(0.41, leg * math.tau / 4), 0.04), "#2c2a2c", 0.2)
    p.solid(p.disc(0.31), shade("#2a1c18", 1 + 0.3 * p.grit), 0.3)
    p.shine(cover(p.disc(0.26)) * ramp(p.grit, -0.4, 1.4) * 0.8, "#ff4a14")
    p.solid(ring(p.disc(0.31), 0.04), "#2c2a2c", 0.38)
    fire(canvas, at, 0.2)
    canvas.lights.append(PointLight(at, 5, FIRELIGHT, 4.8, 0.9))


def torch(canvas: Canvas, on_wall: Point, facing: float) -> None:
    p = canvas.patch(on_wall, 0.8, facing, floor=0)
    wood(p, p.line((0.3, 0), (0.52, 0), 0.04), WALNUT, 0.6)
    p.solid(union(p.box(0.07, 0.24, (0.31, 0)), p.disc(0.1, (0.55, 0))), IRON, 0.62)
    fire(canvas, p.place(0.56, 0), 0.14)
    canvas.lights.append(PointLight(p.place(0.6, 0), 4.5, FIRELIGHT, 4.6))


def lantern(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 0.3, math.pi / 4)
    p.solid(p.box(0.26, 0.26), "#2c2a2c", 0.1)
    panes = np.maximum(p.box(0.2, 0.2), -union(ring(p.u, 0.012), ring(p.v, 0.012), p.disc(0.04)))
    p.shine(cover(panes) * 2, "#ffa83c")
    canvas.lights.append(PointLight(at, 3.5, CANDLELIGHT, 3, 1.2))


def candles(canvas: Canvas, at: Point, count: int, power: float = 1.5) -> None:
    """Draw candles in spilt wax. With no `power` they shine but light nothing."""
    ground = canvas.read(canvas.height, at)
    for n in range(count):
        p = canvas.patch(polar(0.1 * math.sqrt(n), n * 2.4 + at[1], at), 0.15, floor=ground)
        radius = canvas.rng.uniform(0.04, 0.056)
        p.stain(cover(p.disc(radius + 0.03) + 0.01 * p.grit) * 0.6, "#cdbf9a")
        p.solid(p.disc(radius), "#cdbd94", canvas.rng.uniform(0.08, 0.15), 0.02, 0.5)
        p.shine(ramp(p.disc(0), 0.045, 0.008) * 4, "#ffa83c")
    if power:
        canvas.lights.append(
            PointLight(at, 3.5 if power > 2 else 2.5, CANDLELIGHT, power * 1.3, ground + 0.45)
        )


def rune_circle(canvas: Canvas, at: Point, radius: float) -> None:
    p, rng = canvas.patch(at, radius + 0.3), canvas.rng
    inner = radius * 0.72
    strokes = [ring(p.disc(radius), 0.014), ring(p.disc(inner), 0.011), ring(p.disc(0.24), 0.01)]
    for n in range(7):
        a, b = polar(inner, n * math.tau / 7), polar(inner, (n + 2) * math.tau / 7)
        strokes.append(p.line(a, b, 0.008))
    for n in range(21):
        angle = n * math.tau / 21
        foot, middle, head = (polar(radius * out, angle) for out in (0.79, 0.86, 0.93))
        strokes.append(p.line(foot, head, 0.009))
        for _ in range(2):
            tip = polar(radius * rng.choice((0.8, 0.86, 0.92)), angle + rng.choice((-0.07, 0.07)))
            strokes.append(p.line(rng.choice((foot, middle, head)), tip, 0.008))
    figure = union(*strokes)
    p.carve(figure - 0.008, 0.5)
    p.shine(cover(figure) * np.clip(1.5 + 0.4 * p.mottle, 0.4, 3), WITCHLIGHT)
    canvas.lights.append(PointLight(at, 3, WITCHLIGHT, 1.0))
