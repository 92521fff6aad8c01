"""A filling station: its concrete, its pumps and its shop."""

import math

import numpy as np

from scripts.art.objects import machinery
from scripts.art.objects.metal import SOOT, WARNING, grille, pipe, plate, rust, spokes, stripes
from scripts.art.objects.stonework import crack
from scripts.art.painting.canvas import Area, Canvas, PointLight, cover, ring, union
from scripts.art.painting.pixel_arrays import Point, curve, ramp, shade

ENAMEL = "#b83c34"
CREAM = "#dcd4bc"
NEON = "#ff4c88"


def slabs(canvas: Canvas, area: Area, colour: str) -> None:
    """Lay concrete in staggered courses, which will not be taken for the client's grid."""
    left, top, right, bottom = map(round, area)
    for course, y in enumerate(range(top + 1, bottom, 2)):
        for x in range(left + course % 2 * 2, right + 1, 4):
            p = canvas.patch((x, y), 2.05, floor=0)
            within = np.maximum(left - x - p.u, p.u + x - right)
            slab = np.maximum(p.box(4, 2, corner=0.06), within)
            tone = canvas.rng.uniform(0.92, 1.06) + 0.02 * p.mottle + 0.04 * p.broad
            p.solid(slab, shade(colour, tone + 0.015 * p.grit), 0.04, 0.015, 0.2)
            if canvas.rng.random() < 0.4:
                crack(p, slab)


def spill(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 2.5)
    p.darken(0.45 * ramp(p.disc(radius) + radius * 0.35 * p.mottle, 0.1, -radius * 0.6))


def pumps(canvas: Canvas, at: Point) -> None:
    """Draw an island with two pumps and a lamp between them."""
    p = canvas.patch(at, 2, floor=0)
    island = p.box(3.4, 0.9, corner=0.44)
    plate(p, island, WARNING, 0.13)
    plate(p, island + 0.09, "#a8a49c", 0.14)
    for u in (-0.9, 0.9):
        hose = [p.place(u + du, v) for du, v in ((0.3, 0), (0.7, 0.5), (0.2, 0.9), (0, 0.3))]
        pipe(canvas, curve(hose), 0.03, SOOT, 0.16)
        plate(p, p.box(0.78, 0.52, (u, 0), 0.1), ENAMEL, 0.65)
        plate(p, p.box(0.52, 0.32, (u, 0), 0.06), CREAM, 0.7)
        p.shine(cover(p.disc(0.11, (u, 0))) * 1.5, machinery.SODIUM)
    machinery.beacon(canvas, at, machinery.DAYLIGHT)
    canvas.lights.append(PointLight(at, 5, "#d8fff0", 2, 1.7))


def shop(canvas: Canvas, at: Point) -> None:
    """Draw a tin roof edged with neon, and an awning on its south side."""
    p = canvas.patch(at, 4.2, floor=0)
    scallops = 0.06 * np.abs(np.sin(p.u * math.pi / 0.4))
    awning = p.box(5.6, 1, (0, 1.75)) - scallops * (p.v > 2)
    plate(p, awning, CREAM, 1.5 - 0.35 * p.v)
    p.stain(cover(np.maximum(awning, stripes(p.u - 0.2, 0.8, 0.2))), ENAMEL)
    roof = p.box(7, 3.2, corner=0.1)
    plate(p, roof, "#6c9490", 1.35 - 0.18 * np.abs(p.v) + 0.012 * np.sin(p.u * 28))
    rust(p, roof, 0.3)
    p.carve(np.maximum(roof, stripes(p.u, 1.4, 0.012)))
    plate(p, p.box(7, 0.14), "#7c8c88", 1.4)
    plate(p, ring(roof, 0.1), CREAM, 1.3)
    p.shine(cover(np.maximum(ring(roof, 0.028), 0.6 - p.v)) * 3, NEON)
    grille(p, p.box(0.9, 0.6, (-2.3, -0.75)), 1.45)
    machinery.fan(canvas, p.place(2.1, -0.7), 0.38)
    for u in (-2, 2):
        canvas.lights.append(PointLight(p.place(u, 2.6), 3.2, machinery.SODIUM, 2, 0.8))


def sign(canvas: Canvas, at: Point) -> None:
    """Draw a neon sun on a pole."""
    p = canvas.patch(at, 1, floor=0)
    plate(p, p.disc(0.75), CREAM, 1.1)
    plate(p, p.disc(0.66), "#28344c", 1.1)
    rays = np.maximum(spokes(p, 12, 0.47, 0.022), -p.disc(0.31))
    p.shine(cover(union(rays, ring(p.disc(0.2), 0.03))) * 3, "#ffd860")
    p.shine(cover(ring(p.disc(0.6), 0.025)) * 3, NEON)
    canvas.lights.append(PointLight(at, 4, NEON, 2.6, 2.5))
