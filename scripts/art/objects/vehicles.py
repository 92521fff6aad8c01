"""Road vehicles, each facing along its `turn`."""

import numpy as np

from scripts.art.objects.machinery import ALARM
from scripts.art.objects.metal import SOOT, bulge, plate, rust
from scripts.art.painting.canvas import Canvas, PointLight, cover, ring, union
from scripts.art.painting.pixel_arrays import Point, mix, ramp

CHROME = "#c8ccd4"
HEADLIGHT = "#fff0c0"


def pickup(canvas: Canvas, at: Point, turn: float, colour: str) -> None:
    p = canvas.patch(at, 2.2, turn, floor=0)
    # Only one half is drawn, and mirrored.
    p.v = np.abs(p.v)
    for u in (-1, 1.05):
        plate(p, p.box(0.66, 0.3, (u, 0.68), 0.08), SOOT, 0.25)
    plate(p, p.box(3.6, 1.36, corner=0.12), CHROME, 0.25)
    body = p.box(3.4, 1.5, corner=0.22)
    plate(p, body, colour, 0.3 + bulge(body, 0.2))
    bonnet = p.box(0.85, 1.05, (1.2, 0), 0.14)
    plate(p, bonnet, colour, 0.5 + 0.5 * bulge(bonnet, 0.2))
    rust(p, body, 0.18)
    plate(p, p.box(1.3, 1.22, (-0.95, 0), 0.05), "#5c5450", 0.3 + 0.008 * np.sin(p.v * 45))
    cab = p.box(1.1, 1.3, (0.32, 0), 0.2)
    p.solid(cab, mix("#182838", "#78a8c8", ramp(p.v, 0.7, -0.3)), 0.55 + bulge(cab, 0.2))
    plate(p, p.box(0.68, 1.12, (0.22, 0), 0.13), "#dcd4c0", 0.8)
    plate(p, p.box(0.08, 0.2, (0.68, 0.83), 0.03), CHROME, 0.55)
    p.shine(cover(p.box(0.09, 0.24, (1.66, 0.48))) * 4, HEADLIGHT)
    p.shine(cover(p.box(0.06, 0.2, (-1.68, 0.55))) * 2, ALARM)
    tyre(canvas, p.place(-1.15, -0.22))
    canvas.lights.append(PointLight(p.place(2.9, 0), 2.6, HEADLIGHT, 2.2, 0.5))


def motorcycle(canvas: Canvas, at: Point, turn: float, colour: str) -> None:
    p = canvas.patch(at, 1.1, turn, floor=0)
    p.v = np.abs(p.v)
    plate(p, p.box(1.75, 0.17, corner=0.08), SOOT, 0.2)
    plate(p, union(p.box(0.4, 0.44), p.line((-0.7, 0.2), (0, 0.18), 0.04)), CHROME, 0.22)
    plate(p, p.box(0.4, 0.2, (-0.55, 0), 0.08), colour, 0.3)
    plate(p, p.box(0.45, 0.3, (-0.22, 0), 0.13), "#54382c", 0.36)
    fuel = p.box(0.46, 0.32, (0.18, 0), 0.16)
    plate(p, fuel, colour, 0.3 + bulge(fuel, 0.16))
    bars = union(p.line((0.5, 0), (0.36, 0.4), 0.03), p.disc(0.08, (0.58, 0)))
    plate(p, bars, CHROME, 0.45)


def tyre(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 0.4)
    rubber = ring(p.disc(0.23), 0.1)
    plate(p, rubber, "#34343a", 0.08 + bulge(rubber, 0.1))
