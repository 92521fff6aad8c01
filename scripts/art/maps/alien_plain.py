"""The map of an alien plain, with a camp at each end and a river to ford between them."""

import math

import numpy as np
from PIL import Image

from scripts.art.objects import alien_plants, army_camps, rocky_ground, stonework
from scripts.art.objects.alien_plants import AMETHYST, BERYL, JADE, OCHRE, PLUM
from scripts.art.objects.metal import ALLOY
from scripts.art.painting.canvas import Canvas, polar, ring, union
from scripts.art.painting.lighting import render_lit
from scripts.art.painting.pixel_arrays import Field, Point, curve, ramp

SKY = (0.21, 0.25, 0.38)
SUN = (0.64, 0.55, 0.45)

COURSE: list[Point] = [
    (18.6, -1), (17.8, 2), (15, 4.5), (14, 7.5), (15.4, 10.5), (16.2, 13.5), (14.4, 16.5),
    (12.6, 18.5), (12.4, 21),
]  # fmt: skip
FORDS: list[Point] = [(15.2, 4.7), (15.1, 10), (15.1, 15.3)]
ROADS: list[list[Point]] = [
    [(1, 10), (5, 10.5), (10, 9.3), (15, 10), (20, 10.9), (25, 9.5), (29, 10)],
    [(6, 10.2), (9, 10.6), (11.5, 14.4), (15, 15.4), (18.5, 15.2), (21, 11.4), (24, 9.9)],
]
MESAS = [
    ((0.6, 0), 2.6), ((4, -1.1), 2.6), ((7.4, -1.4), 2.4), ((23.4, -1.2), 2.6),
    ((27, -1.2), 2.4), ((30.2, 0.4), 2.6), ((-0.2, 20), 2.6), ((3.4, 21.4), 2.5),
    ((20.4, 21), 2.8), ((24, 21.7), 2.6), ((29.6, 20.4), 2.9),
]  # fmt: skip
CRATERS = [
    ((19.4, 7.3), 1.15), ((21, 8.7), 0.4), ((9.4, 15.9), 0.95), ((12, 11.8), 0.55),
    ((11.2, 7.4), 0.42), ((18.6, 12.8), 0.5), ((24.8, 14.8), 0.6), ((5.6, 5.6), 0.55),
]  # fmt: skip
OUTCROPS = [
    ((20.6, 2.6), 1.25, AMETHYST), ((21.9, 3.2), 0.55, AMETHYST), ((19.8, 3.9), 0.42, AMETHYST),
    ((6.9, 18.3), 1.1, AMETHYST), ((5.7, 17.9), 0.5, AMETHYST), ((8.2, 19), 0.55, AMETHYST),
    ((18.3, 17.3), 0.9, BERYL), ((19.4, 16.9), 0.42, BERYL), ((3.2, 2.3), 0.65, BERYL),
    ((26.4, 18.6), 0.65, AMETHYST), ((19.4, 7.35), 0.36, BERYL),
]  # fmt: skip
GROVES = [
    ((14.9, 0.8), 1.0, JADE), ((15.6, 19), 1.0, PLUM), ((10.3, 19.3), 0.75, JADE),
    ((9.9, 0.2), 0.65, PLUM), ((0.5, 16.7), 0.7, JADE), ((29.4, 3.7), 0.65, PLUM),
    ((0.3, 3.6), 0.6, PLUM), ((29.5, 16.7), 0.55, OCHRE),
]  # fmt: skip
SCRUB = (JADE, JADE, JADE, PLUM, OCHRE)
TEMPLE = (11.3, 3.7)


def picture() -> Image.Image:
    canvas = Canvas(30, 20, seed=23)
    p = canvas.whole()
    bank = canvas.distance(curve(COURSE), 4)
    shoals = ramp(union(*(p.disc(0, at) for at in FORDS)) + 0.08 * p.mottle, 1.5, 0.7)
    water = bank - 0.8 - 0.15 * shoals + 0.1 * p.broad + 0.025 * p.mottle
    built = union(p.box(4, 10, (0, 10)), p.box(4, 10, (30, 10)), p.disc(2.1, TEMPLE))
    cliffs = union(*(p.disc(radius, at) for at, radius in MESAS)) + 0.2 * canvas.noise(1.8, 3)
    verges = union(*(canvas.distance(curve(road)) for road in ROADS))
    rocky_ground.dust(canvas, ramp(union(built, water), 2, 0), ramp(verges, 0.5, 1.2))
    rocky_ground.fissures(canvas, ramp(water + 0.7 * p.broad, 2.6, 0.6) * ramp(water, 0, 0.3), 0.5)
    roads = union(*(rocky_ground.ruts(canvas, road) for road in ROADS))
    rocky_ground.mesas(canvas, cliffs)
    scars = union(*(p.disc(radius * 1.3, at) for at, radius in CRATERS))
    clear = ramp(union(roads, scars, water, built + 0.4), 0, 0.6)
    groves = union(*(p.disc(radius, at) for at, radius, _ in GROVES))
    damp = 0.33 + 0.42 * ramp(water, 2.2, 0.2) + 0.5 * ramp(groves, 2.6, 0) + 0.11 * p.broad[::-1]
    lichen = alien_plants.lichen(canvas, damp * clear * ramp(cliffs, -0.1, 0.4))
    for at, radius in CRATERS:
        rocky_ground.crater(canvas, at, radius)
    rocky_ground.hillshade(canvas)
    rocky_ground.river(canvas, COURSE, water, shoals)
    _temple(canvas)
    _league_camp(canvas)
    _host_camp(canvas)
    _plants(canvas, lichen * ramp(built, 0, 0.3), clear * ramp(built, 0, 0.3))
    return render_lit(canvas, SKY, SUN)


def _temple(canvas: Canvas) -> None:
    rng, p = canvas.rng, canvas.patch(TEMPLE, 2.8, floor=0)
    ground, level = p.colour.copy(), p.height.copy()
    stonework.rosette(canvas, TEMPLE, (0.42, 0.9, 1.4, 1.85), 0.06, "#7c7a84")
    stonework.stone(p, p.disc(0.41), stonework.DARK_STONE, 0.1)
    buried = ramp(p.side(0.9) + 0.4 * p.broad + 0.16 * p.mottle, 0.7, 1.4)
    p.stain(buried, ground)
    p.height += (level - p.height) * buried
    orbits = [ring(p.disc(radius), 0.012) for radius in (0.26, 0.9, 1.4)]
    worlds = [p.disc(0.08, polar(*at)) for at in ((0, 0), (0.9, 3.6), (1.4, 5.2), (1.4, 2.7))]
    lit = ramp(union(*orbits, *worlds), 0.012, -0.004) * ramp(p.mottle, -1.6, 0.4) * (1 - buried)
    p.shine(lit * 0.7, BERYL[1])
    for first, last, height in ((2.5, 3.7, 0.6), (4.3, 5.2, 0.8), (5.8, 6.1, 0.35)):
        for angle in np.arange(first, last, 0.27):
            q = canvas.patch(polar(2.12, float(angle), TEMPLE), 0.5, float(angle), floor=0)
            stonework.stone(q, q.box(0.4, 0.53), "#8e8a92", height * rng.uniform(0.6, 1.1), 0.06)
    for angle, height in ((4, 1.1), (5.5, 0.9), (2.1, 0.6)):
        stonework.pillar(canvas, polar(2.15, angle, TEMPLE), height)
    stonework.fallen_pillar(canvas, polar(2.2, 1.2, TEMPLE), 0.4, 1)
    stonework.rubble(canvas, polar(2, 0.4, TEMPLE), 0.35, 5)
    stonework.rubble(canvas, polar(2.5, 2.5, TEMPLE), 0.3, 3)


def _league_camp(canvas: Canvas) -> None:
    army_camps.landing_pad(canvas, (0.85, 10), 1.15)
    for at, radius in (((0.7, 7.3), 0.8), ((0.6, 12.7), 0.72), ((0.55, 5.6), 0.52)):
        army_camps.dome(canvas, at, radius)
    for at, turn, colour in (
        ((0.5, 14.1), 0.1, army_camps.LEAGUE_BLUE),
        ((0.55, 14.6), -0.05, ALLOY),
        ((1.25, 14.3), 1.4, "#a08448"),
    ):
        army_camps.container(canvas, at, turn, colour)
    for at, turn in (((1.5, 4.9), 0.9), ((1.95, 5.9), 1.4), ((2, 13.8), 1.7), ((1.7, 15), 2.2)):
        army_camps.barrier(canvas, at, turn)


def _host_camp(canvas: Canvas) -> None:
    spires = [((29.3, 7), 0.55), ((29.3, 13), 0.55), ((29.5, 5.4), 0.3), ((29.5, 14.7), 0.3)]
    for at, _ in spires:
        army_camps.conduit(canvas, (29.2, 10), at)
    for at, radius in (*spires, ((29.2, 10), 0.9)):
        army_camps.spire(canvas, at, radius)
    for at in ((28.6, 5.2), (28.3, 6.1), (28.4, 8.3), (28.4, 11.7), (28.3, 13.9), (28.6, 14.9)):
        army_camps.stakes(canvas, at, math.pi + (10 - at[1]) * 0.1)


def _plants(canvas: Canvas, lichen: Field, clear: Field) -> None:
    rng = canvas.rng
    for at in canvas.scatter(1500, clear * ramp(canvas.broad, -0.5, 1.5)):
        stonework.rock(canvas, at, 0.03 + 0.15 * rng.random() ** 4, rng.choice(rocky_ground.STONES))
    for at in canvas.scatter(900, lichen * ramp(canvas.mottle, -1.5, 0)):
        alien_plants.tendrils(canvas, at, rng.uniform(0.16, 0.42), rng.choice(SCRUB))
    for at, radius, hues in OUTCROPS:
        alien_plants.crystals(canvas, at, radius, hues)
    for at, radius, hues in GROVES:
        for n in reversed(range(10)):
            where = polar(radius * (0.75 + 0.13 * n) * bool(n), n * 2.4 + at[0], at)
            alien_plants.parasol(canvas, where, radius * (0.66 - 0.05 * n if n else 0.9), hues)
