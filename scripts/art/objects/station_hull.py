"""The decks, hull and doors of a pressurised building."""

import math

import numpy as np

from scripts.art.objects.machinery import ALARM, beacon
from scripts.art.objects.metal import (
    ALLOY,
    BRASS,
    GUNMETAL,
    SOOT,
    bulge,
    grille,
    hazard,
    plate,
    polygon,
    rust,
    spokes,
    stripes,
)
from scripts.art.painting.canvas import Canvas, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import PIXELS_PER_CELL, Field, Point, ramp, shade

HEIGHT = 1.25


def deck(canvas: Canvas, floor: Field, colour: str) -> None:
    """Lay riveted plates, two cells by one, so that the joints agree with the client's grid."""
    rng = canvas.rng
    for row in range(canvas.rows):
        for column in range(row % 2, canvas.columns + 1, 2):
            if canvas.read(floor, (column, row + 0.5)) > 1.2:
                continue
            p = canvas.patch((column, row + 0.5), 1.05, floor=0)
            sheet = np.maximum(p.box(1.98, 0.98, corner=0.04), floor[p.window] - 0.1)
            tone = rng.uniform(0.9, 1.08) + 0.025 * p.mottle + 0.03 * p.broad
            p.solid(sheet, shade(colour, tone), 0.03, 0.02, 0.5)
            rivets = np.hypot(stripes(p.u, 0.43, 0), np.abs(p.v) - 0.39) - 0.025
            p.carve(np.maximum(rivets, sheet), 0.35)


def hull(canvas: Canvas, rooms: Field) -> None:
    """Wall in a shape, with a ribbed shell that curves down to the ground outside."""
    p = canvas.whole()
    p.darken(0.3 * ramp(np.abs(rooms), 0.6, 0))
    shell = np.maximum(rooms - 0.8, -rooms)
    top = 0.4 + bulge(rooms - 0.8, 0.8)
    plate(p, shell, "#b8843c", top)
    rust(p, shell, 0.22)
    dy, dx = np.gradient(rooms)
    diagonal = np.where(dx * dy > 0, p.u - p.v, p.u + p.v) / math.sqrt(2)
    square = np.where(np.abs(dx) > np.abs(dy), p.v, p.u)
    along = np.where(np.minimum(np.abs(dx), np.abs(dy)) * PIXELS_PER_CELL > 0.5, diagonal, square)
    ribs = np.maximum.reduce([stripes(along, 1, 0.08), rooms - 0.88, -rooms])
    plate(p, ribs, GUNMETAL, top + 0.06)
    coping = ring(rooms - 0.16, 0.18)
    plate(p, coping, "#b4bcc0", HEIGHT + 0.05)
    p.carve(np.maximum(coping, stripes(along, 1, 0.012)))
    strips = np.maximum(ring(rooms + 0.07, 0.025), stripes(along + 0.5, 2, 0.26))
    p.shine(cover(strips) * 1.6, "#c8f0ff")


def walkway(canvas: Canvas, at: Point, turn: float, length: float) -> None:
    p = canvas.patch(at, length / 2 + 0.5, turn, floor=0)
    grille(p, p.box(length, 0.7), 0.05)
    p.carve(np.maximum(p.box(length, 0.7), stripes(p.u, 1.1, 0.03)), 0.6)


def doorway(canvas: Canvas, at: Point, turn: float, ajar: float) -> None:
    """Draw two sliding leaves across a passage along `turn`, each pulled back by `ajar`."""
    p = canvas.patch(at, 1.6, turn, floor=0)
    side = np.abs(p.v)
    hazard(p, p.box(0.8, 2))
    leaves = np.maximum(p.box(0.3, 2), ajar + 0.01 - side)
    plate(p, leaves, ALLOY, 0.9)
    p.stain(cover(np.maximum(leaves + 0.03, side - ajar - 0.2)), "#c8602c")
    for v in (-1.1, 1.1):
        plate(p, p.box(0.7, 0.5, (0, v), 0.08), GUNMETAL, HEIGHT + 0.15)
        beacon(canvas, p.place(0, v), "#68ff90" if ajar else ALARM)


def vault_door(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 2.2, floor=0)
    hazard(p, p.box(3, 2.3))
    plate(p, p.box(3.7, 0.9, corner=0.1), GUNMETAL, HEIGHT + 0.1)
    for v in (-0.22, 0.22):
        plate(p, p.box(3.1, 0.16, (0, v), 0.08), "#c8d0d8", HEIGHT + 0.16)
    plate(p, polygon(p, 8, 0.92), ALLOY, HEIGHT + 0.2)
    plate(p, p.disc(0.7), SOOT, HEIGHT + 0.16)
    plate(p, union(ring(p.disc(0.46), 0.055), spokes(p, 6, 0.6, 0.045)), BRASS, HEIGHT + 0.26)
    for n in range(8):
        plate(p, p.disc(0.055, polar(0.83, (n + 0.5) * math.tau / 8)), BRASS, HEIGHT + 0.24)
    for u in (-1.68, 0, 1.68):
        beacon(canvas, p.place(u, 0), ALARM)
