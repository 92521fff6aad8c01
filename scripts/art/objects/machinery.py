"""Machines and stores that any modern place may hold."""

import math

import numpy as np

from scripts.art.objects.metal import (
    ALLOY,
    GUNMETAL,
    SOOT,
    WARNING,
    bulge,
    chamfered,
    plate,
    rust,
    stripes,
)
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Point, ramp

SCREEN = "#50e8e0"
ALARM = "#ff4430"
SODIUM = "#ffc078"
DAYLIGHT = "#d8ecff"


def console(canvas: Canvas, at: Point, facing: float, light: str = SCREEN) -> None:
    """Draw a desk of screens, and the seat that faces it."""
    p = canvas.patch(at, 1.1, facing)
    plate(p, p.box(0.42, 0.44, (-0.6, 0), 0.14), "#8c4c38", 0.2)
    plate(p, p.box(0.12, 0.48, (-0.8, 0), 0.06), GUNMETAL, 0.34)
    plate(p, chamfered(p, 0.64, 1.4, 0.14), GUNMETAL, 0.36 + 0.2 * p.u)
    for v in (-0.3, 0.3):
        screen = p.box(0.28, 0.5, (0.1, v))
        p.solid(screen, SOOT, 0.42)
        trace = ring(p.u - 0.1 - 0.07 * np.sin(p.v * canvas.rng.uniform(14, 34)), 0.018)
        p.shine(cover(screen + 0.02) * (0.25 + 1.3 * cover(trace)), light)
    keys = np.maximum(p.box(0.07, 1.0, (-0.17, 0)), stripes(p.v, 0.13, 0.04))
    p.shine(cover(keys) * 0.6, SODIUM)


def rack(canvas: Canvas, at: Point, facing: float) -> None:
    p = canvas.patch(at, 0.7, facing)
    plate(p, p.box(0.6, 0.86, corner=0.05), "#566074", 0.6)
    p.carve(np.maximum(p.box(0.32, 0.66, (-0.07, 0)), stripes(p.v, 0.11, 0.025)), 0.7)
    for v in (-0.3, -0.15, 0, 0.15, 0.3):
        colour = canvas.rng.choice((SCREEN, SCREEN, "#78ff78", ALARM))
        p.shine(cover(p.disc(0.03, (0.2, v))) * 2, colour)


def fan(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 1.4)
    plate(p, p.box(radius * 2.4, radius * 2.4, corner=0.06), ALLOY, 0.16)
    p.solid(p.disc(radius), SOOT, 0.06)
    blades = np.sin(np.arctan2(p.v, p.u) * 6 + p.disc(0) * 5 / radius) * p.disc(0) / 6
    plate(p, np.maximum(blades, p.disc(radius * 0.88)), "#707886", 0.11)
    plate(p, p.disc(radius * 0.24), ALLOY, 0.15)


def tank(canvas: Canvas, at: Point, turn: float, length: float, radius: float, colour: str) -> None:
    """Draw a cylinder that lies on two cradles."""
    p = canvas.patch(at, length / 2 + radius, turn)
    straps = ring(np.abs(p.u) - length * 0.26, radius * 0.12)
    plate(p, np.maximum(straps - 0.04, np.abs(p.v) - radius * 1.2), GUNMETAL, 0.15)
    shell = p.box(length, radius * 2, corner=radius * 0.85)
    top = 0.15 + bulge(shell, radius)
    plate(p, shell, colour, top)
    rust(p, shell, 0.14)
    plate(p, np.maximum(straps, shell - 0.015), GUNMETAL, top + 0.02)
    plate(p, p.disc(radius * 0.36), ALLOY, radius + 0.22)
    plate(p, ring(p.disc(radius * 0.2), 0.025), "#a83830", radius + 0.26)


def drum(canvas: Canvas, at: Point, colour: str) -> None:
    p = canvas.patch(at, 0.4, canvas.angle())
    plate(p, p.disc(0.3), colour, 0.46)
    plate(p, p.disc(0.25), colour, 0.42)
    rust(p, p.disc(0.3), 0.2)
    plate(p, p.disc(0.045, (0.14, 0)), ALLOY, 0.46)


def cargo_case(canvas: Canvas, at: Point, turn: float, size: float, colour: str) -> None:
    """Draw a braced case. One that is put on another stands on top of it."""
    p = canvas.patch(at, size * 0.8, turn)
    case, top = p.box(size, size, corner=0.04), size * 0.5
    plate(p, case, colour, top)
    plate(p, case + size * 0.12, colour, top - 0.03)
    braces = np.maximum(ring(np.abs(p.u) - np.abs(p.v), size * 0.06), case + size * 0.1)
    plate(p, braces, colour, top)
    corners = np.maximum(case - 0.015, size * 0.3 - np.minimum(np.abs(p.u), np.abs(p.v)))
    plate(p, corners, GUNMETAL, top + 0.02)


def shipping_container(canvas: Canvas, at: Point, turn: float, colour: str) -> None:
    p = canvas.patch(at, 2, turn)
    shell = p.box(3.2, 1.35)
    plate(p, shell, colour, 0.8 + 0.012 * np.sin(p.u * 30))
    plate(p, ring(shell + 0.05, 0.05), colour, 0.84)
    rust(p, shell, 0.15)
    corners = np.maximum.reduce([shell - 0.02, 1.42 - np.abs(p.u), 0.5 - np.abs(p.v)])
    plate(p, corners, GUNMETAL, 0.87)


def floodlight(canvas: Canvas, at: Point, facing: float, light: str, reach: float) -> None:
    p = canvas.patch(at, 0.8, facing)
    legs = (p.line((0, 0), polar(0.4, n * math.tau / 3 + math.pi), 0.035) for n in range(3))
    plate(p, union(*legs), GUNMETAL, 0.15)
    plate(p, p.box(0.28, 0.62, corner=0.06), WARNING, 0.5)
    p.shine(cover(p.box(0.09, 0.52, (0.17, 0))) * 5, light)
    canvas.lights.append(PointLight(p.place(reach * 0.22, 0), reach, light, 3.2, p.floor + 1.5))


def beacon(canvas: Canvas, at: Point, light: str) -> None:
    p = canvas.patch(at, 0.5)
    plate(p, p.disc(0.12), GUNMETAL, 0.05)
    p.shine(cover(p.disc(0.07)) * 3 + ramp(p.disc(0), 0.45, 0) ** 2 * 0.2, light)
