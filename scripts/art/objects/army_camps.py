"""What two armies bring to a battlefield: a league's prefabs, and a technomage's spires."""

import math

import numpy as np

from scripts.art.objects.metal import ALLOY, GUNMETAL, plate, polygon, spokes
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Point, ramp

OBSIDIAN = "#3e3644"
LEAGUE_BLUE = "#3d68a8"
HOST_RED = "#7c2c34"
BEACON = "#6cc0ff"
EMBER = "#ff5a34"


def dome(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a shelter whose airlock faces east."""
    p = canvas.patch(at, radius + 0.5, floor=0)
    plate(p, p.box(0.6, 0.5, (radius, 0), 0.08), GUNMETAL, 0.3)
    p.shine(cover(p.box(0.05, 0.3, (radius + 0.22, 0))) * 2, BEACON)
    plate(p, p.disc(radius + 0.07), GUNMETAL, 0.12)
    vault = 0.15 + 0.6 * np.sqrt(np.maximum(radius**2 - p.disc(0) ** 2, 0))
    plate(p, p.disc(radius), ALLOY, vault)
    p.stain(cover(ring(p.disc(radius * 0.68), radius * 0.11)), LEAGUE_BLUE)
    p.carve(spokes(p, 8, radius, 0.009))
    plate(p, p.disc(radius * 0.3), GUNMETAL, vault + 0.04)
    p.shine(cover(p.disc(radius * 0.2)) * ramp(spokes(p, 4, radius, 0.012), 0, 0.01), BEACON)
    canvas.lights.append(PointLight(p.place(radius + 0.5, 0), 2, BEACON, 1.5))


def landing_pad(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 1.3, floor=0)
    deck = polygon(p, 8, radius)
    plate(p, deck, "#737a88", 0.1)
    plate(p, deck + 0.16, GUNMETAL, 0.08)
    p.carve(spokes(p, 8, radius * 1.08, 0.008), 0.4)
    chevron = np.maximum(ring(p.u + np.abs(p.v) - radius * 0.2, 0.09), p.disc(radius * 0.42))
    paint = cover(union(ring(p.disc(radius * 0.6), 0.035), chevron))
    p.stain(paint * ramp(p.mottle + p.grit / 2, -2.4, -0.5), "#b9a765")
    for n in range(8):
        p.shine(cover(p.disc(0.04, polar(radius - 0.08, n * math.tau / 8))) * 3, BEACON)


def container(canvas: Canvas, at: Point, turn: float, colour: str) -> None:
    p = canvas.patch(at, 0.5, turn, floor=0)
    plate(p, p.box(0.7, 0.38), colour, 0.3 + 0.006 * np.sin(p.u * 70))
    plate(p, union(p.box(0.07, 0.41, (-0.3, 0)), p.box(0.07, 0.41, (0.3, 0))), GUNMETAL, 0.33)


def barrier(canvas: Canvas, at: Point, turn: float) -> None:
    p = canvas.patch(at, 0.6, turn, floor=0)
    plate(p, union(p.box(0.1, 0.4, (-0.28, 0)), p.box(0.1, 0.4, (0.28, 0))), GUNMETAL, 0.12)
    plate(p, p.box(0.88, 0.22, corner=0.05), ALLOY, 0.3 - np.abs(p.v))
    p.stain(cover(p.box(0.26, 0.2)), LEAGUE_BLUE)


def spire(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a clawed pyramid, lit from within."""
    p = canvas.patch(at, radius * 1.9, canvas.angle(), floor=0)
    for n in range(6):
        claw = canvas.patch(at, radius * 1.9, p.turn + (n + 0.5) * math.tau / 6, floor=0)
        blade = np.maximum(np.abs(claw.v) - (radius * 1.65 - claw.u) * 0.26, -claw.u)
        plate(claw, blade, "#5c5260", 0.25 - np.abs(claw.v))
    base = polygon(p, 6, radius)
    plate(p, base, OBSIDIAN, 0.25 - base * 0.8)
    p.stain(cover(ring(base + radius * 0.22, radius * 0.1)), HOST_RED)
    plate(p, spokes(p, 6, radius * 1.14, 0.03), "#6a606c", 0.3 - base * 0.8)
    plate(p, base + radius * 0.66, "#241e28", 0.3 + radius * 0.55)
    p.shine(cover(ring(base + radius * 0.5, 0.012)) * 1.3, EMBER)
    p.shine(ramp(p.disc(0), radius * 0.26, 0) * 4, EMBER)
    canvas.lights.append(PointLight(at, 1.4 + radius * 2, EMBER, 1.3, 2))


def conduit(canvas: Canvas, a: Point, b: Point) -> None:
    length = math.dist(a, b)
    p = canvas.patch(a, length + 0.2, math.atan2(b[1] - a[1], b[0] - a[0]), floor=0)
    plate(p, p.line((0, 0), (length, 0), 0.08), OBSIDIAN, 0.1 + 0.01 * np.sin(p.u * 50))
    p.shine(cover(p.line((0, 0), (length, 0), 0.014)) * ramp(np.sin(p.u * 14), -0.6, 0), EMBER)


def stakes(canvas: Canvas, at: Point, turn: float) -> None:
    """Draw a fan of iron thorns."""
    for lean in (-0.6, 0.6, 0):
        p = canvas.patch(at, 0.7, turn + lean + canvas.rng.gauss(0, 0.1), floor=0)
        thorn = np.maximum(np.abs(p.v) - (0.58 - p.u) * 0.16, -p.u)
        plate(p, thorn, "#6a606c", 0.12 + 0.4 * p.u - np.abs(p.v))
    plate(p, polygon(p, 6, 0.13), HOST_RED, 0.2)
