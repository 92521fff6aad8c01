"""The floor of a deep sea, and what lives or has sunk there."""

import math

import numpy as np

from scripts.art.objects.metal import SOOT, bulge, plate, rust, stripes
from scripts.art.objects.stonework import rock
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.pixel_arrays import Field, Point, mix, ramp, shade

STONES = ("#647884", "#70848a", "#566a7e")
PLANKTON = "#58f0e0"


def silt(canvas: Canvas) -> None:
    """Recolour dry ground, keeping its light and shade."""
    p = canvas.whole()
    p.colour[:] = mix("#142840", "#689494", (p.colour.mean(-1) - 0.2) * 2.6)


def kelp(canvas: Canvas, at: Point, length: float) -> None:
    """Draw a clump of ribbons that all lean with the current."""
    rng, ground = canvas.rng, canvas.read(canvas.height, at)
    for n in range(6):
        reach = length * rng.uniform(0.55, 1)
        p = canvas.patch(canvas.near(at, 0.08), reach + 0.2, rng.gauss(-0.9, 0.45), floor=ground)
        along = np.clip(p.u / reach, 0, 1)
        spine = np.abs(p.v - 0.16 * along * np.sin(p.u * 4.5 + canvas.angle()))
        width = 0.1 * np.abs(np.sin(along * math.pi)) ** 0.6 * (1 + 0.2 * np.sin(p.u * 26))
        blade = np.maximum(spine - width, np.abs(p.u - reach / 2) - reach * 0.49)
        green = mix("#1c4c3c", "#98b850", along * rng.uniform(0.6, 1.1) - 0.2 * cover(spine - 0.01))
        p.solid(blade, green, 0.08 + n * 0.02 + 0.25 * along - 0.4 * spine, 0.01, 0.45)


def sponges(canvas: Canvas, at: Point, colour: str) -> None:
    """Draw a colony of tubes with shining mouths."""
    ground = canvas.read(canvas.height, at)
    for n in reversed(range(11)):
        p = canvas.patch(polar(0.17 * math.sqrt(n), n * 2.4 + at[0], at), 0.3, floor=ground)
        radius = canvas.rng.uniform(0.08, 0.17)
        p.solid(p.disc(radius) + 0.006 * p.grit, shade(colour, 0.7), 0.35 - 0.02 * n, 0.06)
        p.carve(p.disc(radius * 0.55), 0.8)
        p.shine(cover(ring(p.disc(radius * 0.62), 0.014)) * 1.1, colour)
    canvas.lights.append(PointLight(at, 3, colour, 2, ground + 0.9))


def shoal(canvas: Canvas, at: Point, heading: float) -> None:
    for _ in range(22):
        p = canvas.patch(canvas.near(at, 0.55), 0.25, canvas.rng.gauss(heading, 0.18))
        tail = np.maximum(np.abs(p.v) + (p.u + 0.08) * 0.6, -p.u - 0.18)
        fish = union(p.disc(0.12, squash=3.2), tail)
        p.stain(cover(fish), "#b8dce4")
        p.shine(cover(fish) * 0.12, PLANKTON)


def wreck(canvas: Canvas, at: Point, turn: float) -> None:
    """Draw a submarine, holed amidships and half under the silt."""
    p = canvas.patch(at, 4, turn, floor=0)
    ground, level, side = p.colour.copy(), p.height.copy(), np.abs(p.v)
    fins = np.maximum.reduce([side - 1.15, -p.u - 3.1, p.u + 1.9 + side * 0.7])
    planes = p.box(0.5, 2.7, (1.9, 0), 0.16)
    plate(p, union(fins, planes), "#80705c", 0.35)
    rust(p, union(fins, planes), 0.5)
    hull = p.line((-2.6, 0), (2.3, 0), 0.95) + 0.65 * ramp(p.u, -0.8, -3.4)
    top = 0.2 + 0.8 * bulge(hull, 0.95)
    plate(p, hull, "#b09c68", top)
    rust(p, hull, 0.45)
    p.carve(np.maximum(hull, union(stripes(p.u, 0.62, 0.012), ring(side - 0.5, 0.01))))
    hole = np.maximum(p.disc(0.85, (-0.9, 0.25), 1.3) + 0.1 * p.mottle, hull + 0.06)
    p.solid(hole, "#101c24", 0.1)
    p.shine(cover(hole) * ramp(hole, 0, -0.7) * 0.3, "#78ffb0")
    ribs = np.maximum(union(stripes(p.u, 0.31, 0.04), side - 0.05), hole - 0.04)
    plate(p, ribs, "#8c6444", top - 0.03)
    tower = p.box(1.35, 0.66, (0.95, 0), 0.32)
    plate(p, tower, "#a89464", 1.25)
    rust(p, tower, 0.35)
    p.solid(p.disc(0.2, (1.1, 0)), SOOT, 1.15)
    for v in (-0.36, 0, 0.36):
        p.solid(p.disc(0.13, (2.8 - abs(v) * 0.4, v)), "#1c4854", top + 0.03)
    buried = ramp(p.v + 0.25 * p.u + 0.25 * p.broad + 0.08 * p.mottle, -0.3, -1.3)
    p.stain(buried * 0.85, ground)
    p.height += (level - p.height) * buried * 0.6
    for _ in range(26):
        q = canvas.patch(canvas.near(p.place(-1, 1.9), 0.5), 0.4, canvas.angle())
        scrap = q.box(canvas.rng.uniform(0.08, 0.45), canvas.rng.uniform(0.06, 0.2))
        plate(q, scrap + 0.015 * q.mottle, "#8c7050", 0.04)
    canvas.lights.append(PointLight(p.place(0, 1.2), 5, "#b8ffe0", 2, 2.4))


def boulders(canvas: Canvas, odds: Field) -> None:
    for at in canvas.scatter(1500, odds * ramp(canvas.broad, -0.6, 1.2)):
        rock(canvas, at, 0.05 + 0.5 * canvas.rng.random() ** 5, canvas.rng.choice(STONES))


def water(canvas: Canvas, open_sea: Field) -> None:
    """Draw the haze of the water above, and the plankton that drifts in it."""
    p = canvas.whole()
    p.shine(open_sea * (0.018 + 0.022 * ramp(p.broad, -1.5, 1.5)), "#1470b0")
    for at in canvas.scatter(700, open_sea * ramp(canvas.broad[::-1], -0.5, 1.5)):
        q = canvas.patch(at, 0.1)
        q.shine(ramp(q.disc(0), 0.035, 0) * canvas.rng.uniform(0.2, 1.6), PLANKTON)
