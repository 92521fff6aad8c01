"""The map of a landing pad, with a freighter, its cargo and a customs post."""

import math

import numpy as np
from PIL import Image

from scripts.art.objects import army_camps, filling_station, machinery
from scripts.art.objects.freighter import freighter
from scripts.art.objects.machinery import ALARM, DAYLIGHT, SCREEN, SODIUM
from scripts.art.objects.metal import (
    ALLOY,
    COPPER,
    GUNMETAL,
    WARNING,
    chamfered,
    grille,
    hazard,
    paint,
    pipe,
    plate,
    polygon,
    spokes,
    stripes,
)
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.lighting import render_lit
from scripts.art.painting.pixel_arrays import curve, mix, ramp, rgb

SKY = (0.11, 0.15, 0.29)
SUN = (0.42, 0.32, 0.25)

PAD = (18, 9.5)
BOOTH = (6, 15)
TEAL, OCHRE, BRICK, OLIVE = "#3c7c88", "#b8903e", "#a04838", "#6c7c4c"
CONTAINERS = [
    ((2.6, 2), 0, TEAL), ((2.6, 3.5), 0, BRICK), ((2.9, 5), 0.05, OCHRE), ((6.2, 2), 0, OLIVE),
    ((2.9, 2.7), 0.08, ALLOY), ((28.2, 17.4), math.pi / 2, BRICK), ((26.7, 17.7), 1.5, TEAL),
]  # fmt: skip
CRATES = [
    ((6, 4), 1.1, OCHRE), ((7.2, 3.8), 0.9, TEAL), ((6.4, 5.1), 0.8, BRICK), ((6.1, 4), 0.6, ALLOY),
    ((2, 8), 1.1, OLIVE), ((3.1, 8.3), 0.8, OCHRE), ((2.2, 9.1), 0.8, TEAL),
    ((20.4, 14), 1, OCHRE), ((21.5, 13.7), 0.8, TEAL), ((21.3, 14.7), 0.7, BRICK),
    ((24.9, 18.4), 1, OLIVE), ((23.8, 18.7), 0.8, OCHRE), ((9.4, 18.6), 0.9, BRICK),
    ((10.4, 18.8), 0.7, TEAL),
]  # fmt: skip


def picture() -> Image.Image:
    canvas = Canvas(30, 20, seed=8)
    p = canvas.whole()
    p.colour[:] = rgb("#68605c")
    filling_station.slabs(canvas, (0, 0, 30, 20), "#8c8480")
    drifts = ramp(p.box(30, 20, (15, 10), 4) + 0.9 * p.broad + 0.15 * p.mottle, -2.6, 0.6)
    p.stain(drifts * 0.75, mix("#785c48", "#a88460", 0.5 + 0.15 * p.mottle + 0.1 * p.grit))
    _lane(canvas)
    _pad(canvas)
    for at in canvas.scatter(26, ramp(canvas.broad, -1, 0)):
        filling_station.spill(canvas, at, canvas.rng.uniform(0.2, 0.6))
    _fuel_depot(canvas)
    freighter(canvas, PAD)
    for at, turn, colour in CONTAINERS:
        machinery.shipping_container(canvas, at, turn, colour)
    for at, size, colour in CRATES:
        machinery.cargo_case(canvas, at, canvas.rng.gauss(0, 0.15), size, colour)
    _customs(canvas)
    for at, light in (((10.6, 2.4), SODIUM), ((11.4, 16.8), DAYLIGHT), ((25.8, 14.8), SODIUM)):
        machinery.floodlight(canvas, at, math.atan2(PAD[1] - at[1], PAD[0] - at[0]), light, 6)
    machinery.floodlight(canvas, (4.4, 7), -0.3, SODIUM, 5)
    return render_lit(canvas, SKY, SUN)


def _lane(canvas: Canvas) -> None:
    p = canvas.patch((5, 12), 7, floor=0)
    plate(p, p.box(14, 2.4), "#585860", 0.045)
    paint(p, ring(np.abs(p.v) - 1.05, 0.04), WARNING)
    chevrons = np.maximum(stripes(p.u + np.abs(p.v), 2, 0.13), np.abs(p.v) - 0.4)
    paint(p, chevrons, "#c8c8c0")


def _pad(canvas: Canvas) -> None:
    p = canvas.patch(PAD, 9.2, floor=0)
    deck = polygon(p, 8, 8.2)
    plate(p, deck, "#747c88", 0.09)
    hazard(p, ring(deck + 0.25, 0.17), np.arctan2(p.v, p.u) * 32 / math.tau + deck * 0.6)
    plate(p, deck + 0.9, "#505868", 0.07)
    p.darken(cover(deck + 0.9) * 0.06 * p.broad)
    joints = union(spokes(p, 8, 8.8, 0.02), ring(deck + 3, 0.015), ring(deck + 5.5, 0.015))
    p.carve(joints)
    paint(p, np.maximum(ring(p.disc(6.4), 0.11), -spokes(p, 8, 8, 0.5)), "#d0d0c8")
    paint(p, ring(p.disc(6), 0.035), WARNING)
    for v in (-3, 3):
        p.darken(0.55 * ramp(p.disc(0, (-5.6, v), 1.8) + 0.15 * p.mottle, 2.2, 0.2))
    for n in range(8):
        turn = n * math.tau / 8
        drain = canvas.patch(polar(6.9, turn, PAD), 1.3, turn + math.pi / 2, floor=0)
        grille(drain, drain.box(2.2, 0.42), 0.08)
        for aside in (-0.3, 0, 0.3):
            machinery.beacon(
                canvas, polar(7.54 / math.cos(aside), turn + aside, PAD), army_camps.BEACON
            )


def _fuel_depot(canvas: Canvas) -> None:
    for y, colour in ((0.3, ALLOY), (0.7, COPPER)):
        pipe(canvas, [(-1, y), (31, y)], 0.14, colour, 0.2)
    for column in range(1, 30, 3):
        p = canvas.patch((column, 0.5), 0.6, floor=0)
        plate(p, p.box(0.2, 0.9), GUNMETAL, 0.4)
    hose = curve([(27, 3.6), (25.4, 4), (24.6, 6.2), (22, 5.4), (20.4, 7.2)])
    pipe(canvas, hose, 0.08, WARNING, 0.12)
    for x in (27, 28.7):
        machinery.tank(canvas, (x, 3), math.pi / 2, 3.6, 0.68, "#d0ccc0")
    for at, colour in (((28.6, 5.8), BRICK), ((29.2, 6.2), OCHRE), ((28.55, 6.5), BRICK)):
        machinery.drum(canvas, at, colour)


def _customs(canvas: Canvas) -> None:
    """Draw the customs booth without its roof, so that its officer can be seen at work."""
    p = canvas.patch(BOOTH, 4, floor=0)
    room = chamfered(p, 3.4, 2.8, 0.5)
    plate(p, room - 0.45, GUNMETAL, 0.08)
    plate(p, room, "#948c7c", 0.1)
    p.carve(np.maximum(room, union(stripes(p.u, 0.5, 0.008), stripes(p.v, 0.5, 0.008))), 0.3)
    walls = np.maximum(ring(room, 0.15), -p.box(1, 1, (1.7, 0.1)))
    plate(p, walls, "#c8c8c4", 0.85)
    p.stain(cover(np.maximum(ring(room, 0.05), walls)), TEAL)
    window = p.box(2, 0.16, (0, -1.4))
    p.solid(window, "#183c50", 0.8)
    p.shine(cover(window) * 0.7, SCREEN)
    machinery.console(canvas, p.place(0, -0.9), -math.pi / 2)
    machinery.rack(canvas, p.place(-1.2, 0.3), 0)
    canvas.lights.append(PointLight(BOOTH, 4, SODIUM, 3, 1.1))
    boom = p.box(0.16, 2.4, (0.6, -3), 0.06)
    plate(p, boom, "#e0dcd0", 0.5)
    p.stain(cover(np.maximum(boom, stripes(p.v, 0.6, 0.15))), "#c83830")
    plate(p, p.box(0.5, 0.4, (0.6, -1.9), 0.08), WARNING, 0.6)
    machinery.beacon(canvas, p.place(0.6, -1.9), ALARM)
    for x in (0.6, 1.7, 2.8):
        for y in (10.4, 13.6):
            army_camps.barrier(canvas, (x, y), 0)
    army_camps.dome(canvas, (1.8, 17.6), 1.3)
