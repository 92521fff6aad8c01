"""A hot desert: its sand, its plants, a road across it and a camp beside that."""

import math

import numpy as np

from scripts.art.objects import light_sources
from scripts.art.objects.furniture import WALNUT, WEATHERED, wood
from scripts.art.objects.metal import bulge, paint, plate, stripes
from scripts.art.objects.stonework import rock
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade

STONES = ("#a8785c", "#96705c", "#b48c6c")
AGAVE = ("#34504c", "#9cb890")
STRAW = ("#64482c", "#d4b874")


def sand(canvas: Canvas, cliffs: Field) -> None:
    """Recolour the ground, keeping its light and shade. It reddens towards the `cliffs`."""
    p = canvas.whole()
    light = (p.colour.mean(-1) - 0.18) * 2.5
    p.colour[:] = mix("#845844", "#dcb484", light)
    p.stain(ramp(cliffs, 1, -0.1) * 0.85, mix("#5c2c28", "#cc8050", light))


def road(canvas: Canvas, middle: float, half_width: float) -> None:
    """Lay old asphalt across the whole map, with sand drifting over its edges."""
    p = canvas.whole()
    off, ground = np.abs(p.v - middle), p.colour.copy()
    edge = off - half_width + 0.025 * p.mottle
    p.stain(ramp(edge, 0.7, 0.1) * 0.5, shade("#94806c", 1 + 0.08 * p.grit))
    polish = 0.12 * ramp(ring(np.abs(off - half_width / 2) - 0.3, 0), 0.2, 0)
    tone = 1 + 0.03 * p.grit + 0.04 * p.streaks(p.u * 0.1, p.v * 2) - polish
    p.solid(edge, shade("#54525a", tone), 0.04, ink=0.3)
    paint(p, ring(off - half_width + 0.22, 0.04), "#d8d4c8")
    paint(p, np.maximum(off - 0.055, stripes(p.u, 2, 0.55)), "#e0b040")
    cracks = ramp(np.abs(canvas.noise(1.6, 4)), 0.06, 0.01) * ramp(p.broad, -0.2, 0.8)
    p.darken(0.45 * cracks * cover(edge))
    p.stain(ramp(edge + 0.35 * p.broad[::-1] + 0.06 * p.mottle, -0.1, 0.6) * cover(edge), ground)


def cactus(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a ribbed column and its arms, whose shadow tells how tall they are."""
    ground, turn = canvas.read(canvas.height, at), canvas.angle()
    arms = [(polar(radius * 1.9, turn + n * 2.5, at), radius * 0.66, 0.5) for n in range(3)]
    for centre, size, top in (*arms, (at, radius, 0.9)):
        p = canvas.patch(centre, radius * 2.6, floor=ground)
        elbow = p.line((0, 0), (at[0] - centre[0], at[1] - centre[1]), size * 0.65)
        plate(p, elbow, "#44704c", 0.25 + bulge(elbow, size * 0.65))
        ribs = np.cos(np.arctan2(p.v, p.u) * 11)
        stem = p.disc(size) - 0.06 * size * ribs
        p.solid(stem, mix("#346044", "#88b068", 0.55 + 0.35 * ribs), top + bulge(stem, size))
    p.stain(cover(p.disc(radius * 0.2)), "#f4dcb0")


def campfire(canvas: Canvas, at: Point) -> None:
    p = canvas.patch(at, 1.4)
    p.stain(ramp(p.disc(0.5) + 0.08 * p.mottle, 0.4, 0) * 0.85, "#302624")
    for n in range(12):
        rock(canvas, polar(0.62, n * math.tau / 12, at), 0.17, "#847c78", p.floor)
    for n in range(5):
        log = canvas.patch(at, 0.6, n * math.tau / 5, floor=p.floor)
        wood(log, log.box(0.45, 0.12, (0.26, 0), 0.04), WALNUT, 0.1)
    light_sources.fire(canvas, at, 0.36)
    canvas.lights.append(PointLight(at, 5.5, light_sources.FIRELIGHT, 4.5, p.floor + 0.9))
    for angle in (0.5, 2.3):
        seat = canvas.patch(polar(1.9, angle, at), 1, angle + math.pi / 2)
        trunk = seat.box(1.5, 0.36, corner=0.08)
        wood(seat, trunk, WEATHERED, 0.08 + bulge(trunk, 0.18))


def tent(canvas: Canvas, at: Point, turn: float, colour: str) -> None:
    """Draw a dome tent on two crossed poles."""
    p = canvas.patch(at, 1.7, turn)
    poles = ring(np.abs(p.u) - np.abs(p.v), 0.025)
    plate(p, np.maximum(poles + 0.008, p.disc(1.55)), "#d0c4a4", 0.05)
    cloth = p.box(1.8, 1.8, corner=0.2) + 0.07 * ramp(poles, 0, 0.8)
    top = 0.8 - 0.8 * np.maximum(p.u**2, p.v**2) + 0.006 * p.mottle
    plate(p, cloth, colour, top)
    p.stain(cover(p.box(0.8, 0.8, corner=0.1)), "#d8ccac")
    p.stain(cover(np.maximum(p.disc(0.4, (0.9, 0)), cloth)), "#2c2428")
    p.darken(0.6 * cover(np.maximum(poles, cloth)))
