"""A grounded freighter, nose to the east, with the covers off its engine."""

import math

import numpy as np

from scripts.art.objects import machinery
from scripts.art.objects.metal import (
    ALLOY,
    BRASS,
    COPPER,
    GUNMETAL,
    SOOT,
    bulge,
    chamfered,
    grille,
    hazard,
    paint,
    pipe,
    plate,
    rust,
    stripes,
)
from scripts.art.painting.canvas import Canvas, Patch, PointLight, cover, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, curve, mix, ramp

HULL = "#c4bca8"
LIVERY = "#c0522c"
PODS = ("#3c7c88", "#b8903e", "#3c7c88")


def freighter(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 7, floor=0)
    # Only one half is drawn, and mirrored.
    p.v = np.abs(p.v)
    _gear(p)
    _wings(p)
    _fuselage(p)
    _engine_bay(canvas, p.place(-4.4, 0))
    machinery.fan(canvas, p.place(-1.9, 0), 0.42)
    for v, colour in ((-4.35, machinery.ALARM), (4.35, "#68ff90")):
        machinery.beacon(canvas, p.place(-2.6, v), colour)


def _plating(p: Patch, shape: Field, top: Field) -> None:
    """Draw hull plating, no two panels of which have weathered alike."""
    plate(p, shape, HULL, top)
    row = np.floor(p.v / 0.7 + 0.5)
    along = p.u + row * 0.45
    tone = np.sin(np.floor(along / 1.2) * 12.9 + row * 4.7) ** 2
    p.darken(cover(shape) * (0.14 * tone + 0.1 * ramp(p.streaks(p.u * 0.2, p.v * 3), 0, 2)))
    seams = union(stripes(along, 1.2, 0.01), stripes(p.v + 0.35, 0.7, 0.01))
    p.carve(np.maximum(shape, seams), 0.4)
    rust(p, shape, 0.06)


def _gear(p: Patch) -> None:
    plate(p, chamfered(p, 0.9, 0.6, 0.15, (3.7, 2)), GUNMETAL, 0.14)
    strut = p.line((3.5, 1), (3.7, 2), 0.11)
    plate(p, strut, ALLOY, 0.35 + bulge(strut, 0.11))


def _wings(p: Patch) -> None:
    wing = np.maximum.reduce([p.v - 4.5, (p.u + p.v * 0.75 - 1.4) * 0.8, -p.u - 3.2])
    _plating(p, wing, 0.9 - 0.06 * p.v + 0.5 * bulge(wing, 0.2))
    paint(p, np.maximum(wing + 0.04, 3.9 - p.v), LIVERY)
    nozzle = chamfered(p, 1.2, 1.15, 0.15, (-4.4, 3))
    plate(p, nozzle, GUNMETAL, 0.6 + bulge(np.abs(p.v - 3) - 0.6, 0.6) + 0.015 * np.sin(p.u * 40))
    p.shine(cover(p.box(0.08, 0.8, (-5, 3))) * 1.6, "#58b8ff")
    nacelle = p.box(3.9, 1.4, (-2.2, 3), 0.5)
    top = 0.8 + 0.8 * bulge(nacelle, 0.7)
    _plating(p, nacelle, top)
    paint(p, np.maximum(nacelle, ring(p.u + 1.1, 0.22)), LIVERY)
    grille(p, p.box(1.3, 0.5, (-2.8, 3), 0.1), top + 0.03)
    for n, colour in enumerate(PODS):
        pod = chamfered(p, 1.05, 1.5, 0.18, (0.15 + n * 1.12, 1.75))
        plate(p, pod, colour, 1 + bulge(pod, 0.15) + 0.008 * np.sin(p.v * 36))
        rust(p, pod, 0.15)


def _fuselage(p: Patch) -> None:
    body = union(
        chamfered(p, 5.2, 3.5, 0.7, (-3, 0)),
        p.box(6, 2.5, (1, 0)),
        np.maximum(p.box(4.4, 2.7, (4.1, 0), 0.2), (p.v - 1.35 + (p.u - 4.3) * 0.42) * 0.92),
    )
    top = 1.05 + 0.7 * bulge(body, 0.7)
    _plating(p, body, top)
    paint(p, np.maximum.reduce([body, ring(p.v - 0.78, 0.16), p.u - 3.6]), LIVERY)
    spine = chamfered(p, 4, 0.8, 0.2, (1, 0))
    plate(p, spine, "#8c9098", 1.7)
    grille(p, p.box(1.6, 0.5, (0.3, 0)), 1.73)
    plate(p, p.disc(0.5, (2.3, 0)), GUNMETAL, 1.76)
    plate(p, p.disc(0.36, (2.3, 0)), ALLOY, 1.8)
    canopy = chamfered(p, 1.5, 1.3, 0.42, (4.7, 0))
    plate(p, canopy - 0.08, GUNMETAL, top + 0.06)
    panes = np.maximum(canopy, -union(ring(p.u - 4.55, 0.035), ring(p.v - 0.24, 0.03)))
    p.solid(panes, mix("#102840", "#58a8c8", ramp(p.u - p.v, 3.6, 5.6)), top + 0.1)
    p.shine(cover(panes) * 0.12, "#58c8ff")


def _engine_bay(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 2, floor=0)
    well = chamfered(p, 2, 2.1, 0.3)
    hazard(p, well - 0.16)
    grille(p, well, 0.9)
    p.darken(cover(well) * 0.4)
    for v, colour in ((-0.75, COPPER), (-0.55, ALLOY), (0.58, BRASS), (0.78, COPPER)):
        route = [p.place(-0.7, v * 0.4), p.place(-0.6, v), p.place(0.6, v), p.place(0.8, v * 0.5)]
        pipe(canvas, route, 0.06, colour, 1.05)
    reactor = p.box(1.6, 0.76, corner=0.25)
    plate(p, reactor, SOOT, 1 + bulge(reactor, 0.38))
    p.shine(cover(reactor + 0.06) * (0.6 + 3 * ramp(np.abs(p.v), 0.3, 0)), "#ff8830")
    coils = np.maximum(reactor - 0.04, stripes(p.u, 0.28, 0.07))
    plate(p, coils, ALLOY, 1.05 + bulge(reactor - 0.04, 0.42))
    canvas.lights.append(PointLight(at, 3.5, "#ff9c50", 3, 2.1))
    lid = canvas.patch(p.place(3.2, 5.7), 1.5, 0.25)
    panel = chamfered(lid, 2, 1.05, 0.3)
    _plating(lid, panel, 0.25 + bulge(panel, 0.2))
    paint(lid, np.maximum(panel, ring(lid.v + 0.2, 0.16)), LIVERY)
    grille(lid, lid.box(0.9, 0.3, (0, 0.22)), 0.47)
    for v, colour in ((-0.2, "#b83c34"), (0.25, SOOT)):
        route = [(-1.2, v), (-2, v * 2), (-2.3, -0.8 + v), (-3.1 - v, -0.7), (-3.2, -1.7)]
        pipe(canvas, curve([p.place(*point) for point in route]), 0.05, colour, 0.1)
    machinery.rack(canvas, p.place(-3.2, -1.9), math.pi / 2)
