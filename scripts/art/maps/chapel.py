"""The map of a ruined chapel in a forest clearing, at dusk."""

import math

import numpy as np

from scripts.art.objects import foliage, furniture, light_sources, stonework, terrain, tombs
from scripts.art.objects.foliage import AMBER, MAPLE, OAK, YEW
from scripts.art.painting.canvas import Canvas, union
from scripts.art.painting.pixel_arrays import Field, Point, blur, ramp
from scripts.art.painting.wall_plan import WallPlan

SKY = (0.24, 0.33, 0.58)
SUN = (0.42, 0.42, 0.46)

APSE: list[Point] = [(21, 5), (24, 8), (24, 11), (21, 14)]
NAVE: list[Point] = [(9, 5), *APSE, (9, 14), (9, 5)]
VESTRY: list[Point] = [(14, 5), (14, 1), (20, 1), (20, 5)]
PLAN = WallPlan(
    walls=[
        [(9, 8), (9, 5), (14, 5), (15, 5)],
        [(17, 5), (20, 5), *APSE, (17, 14), (13, 14)],
        [(9, 11), (9, 12)],
        VESTRY,
    ],
    doors=[((15, 5), (17, 5))],
    pillars=[(11.5, 6.5), (14.5, 6.5), (17.5, 6.5), (14.5, 12.5), (17.5, 12.5)],
)
BREACH = (10.2, 13.6)
COURSE: list[Point] = [(6.2, -1), (5.6, 2.5), (3.4, 5.5), (3.4, 9.5), (3.7, 13), (6, 16), (6.4, 19)]
ROAD: list[Point] = [(-1, 10.8), (1.5, 9.4), (5.5, 9.4), (7, 9.7), (10, 9.5)]
FOOTPATH: list[Point] = [
    (6.4, 9.6),
    (6.8, 12.5),
    (8.6, 15.6),
    (13, 15.8),
    (16, 15.3),
    (21, 15.3),
    (27, 14.6),
]
TREES = [
    ((0.4, 5.4), 1.7, YEW),
    ((3.1, 0.6), 1.8, OAK),
    ((0.7, 2.1), 2.1, OAK),
    ((8.3, -0.3), 1.5, YEW),
    ((0.4, 13.9), 1.7, OAK),
    ((3.4, 17.7), 1.6, YEW),
    ((0.9, 16.7), 2.0, AMBER),
    ((9.2, 18.2), 1.6, OAK),
    ((12.2, 18.4), 1.4, YEW),
    ((25.7, 4.6), 1.7, YEW),
    ((22.2, 0.4), 1.5, OAK),
    ((24.5, 1.7), 2.1, MAPLE),
    ((26.2, 12.9), 1.5, OAK),
    ((22.5, 17.9), 1.5, YEW),
    ((25, 16), 2.1, OAK),
    ((6.9, 4.7), 1.25, AMBER),
]
BUSHES: list[Point] = [
    (1.6, 7.4), (1.7, 12), (7.9, 6.1), (13, 0.6), (21, 3.3), (22.6, 4.4), (25.2, 7.2),
    (25.4, 10.6), (23.4, 13.3), (14, 17.5), (7.7, 17), (10.3, 0.3), (5.7, 12.9),
]  # fmt: skip


def draw() -> Canvas:
    canvas = Canvas(26, 18, seed=11)
    nave = stonework.room(canvas, NAVE)
    building = union(nave, stonework.room(canvas, [*VESTRY, VESTRY[0]]))
    ruin = ramp(canvas.whole().disc(0, BREACH), 3.1, 0.4)
    meadow = _grounds(canvas, building, ruin)
    stonework.flagstones(canvas, nave, ruin)
    _floors(canvas)
    _walls(canvas)
    damp = 0.2 + 0.2 * ramp(building, -1.2, 0) + 0.09 * canvas.broad + 0.38 * ruin
    damp *= ramp(canvas.whole().u, 34, 10) * ramp(union(nave - 0.4, 0.5 - ruin), 0.2, 0)
    stonework.moss(canvas, damp)
    _nave(canvas)
    _vestry(canvas)
    _plants(canvas, meadow)
    return canvas


def _grounds(canvas: Canvas, building: Field, ruin: Field) -> Field:
    """Draw the land, and return where plants may grow."""
    terrain.earth(canvas)
    water = terrain.track(canvas, COURSE, 0.95) - 0.04 * canvas.mottle
    paths = union(terrain.track(canvas, ROAD, 0.85), terrain.track(canvas, FOOTPATH, 0.36))
    bare = union(paths, water - 0.2, building - 0.3 + 2.5 * ruin)
    terrain.grass(canvas, bare)
    terrain.pebbles(canvas, ramp(paths, 0.2, 0), 4500, 0.05)
    terrain.stream(canvas, COURSE, water)
    furniture.bridge(canvas, (3.5, 9.5), 3.3, 1.7)
    light_sources.lantern(canvas, (1.95, 8.77))
    for x, y in (
        (9.7, 2.9),
        (11.1, 3.1),
        (12.5, 2.8),
        (15.5, 17),
        (17.2, 17),
        (18.8, 16.8),
        (20.3, 17),
    ):
        tombs.grave(canvas, (x, y), canvas.rng.gauss(math.pi / 2, 0.09), slab=int(x) % 2 == 1)
    light_sources.candles(canvas, (11.8, 3.9), 3, 1.8)
    light_sources.candles(canvas, (18, 16.2), 2, 1.8)
    for y in (7.5, 11.5):
        light_sources.brazier(canvas, (7.5, y))
    built = blur(ramp(canvas.height, 0.11, 0.13), 0.2)
    return ramp(np.minimum(bare, building - 0.6), 0.1, 0.4) * ramp(built, 0.04, 0)


def _floors(canvas: Canvas) -> None:
    furniture.floorboards(canvas, (14, 1, 20, 5))
    stonework.rosette(canvas, (19.5, 9.5), (0.3, 1.08, 1.62), 0.06, stonework.DARK_STONE)
    p = canvas.patch((19.5, 9.5), 0.4, floor=0)
    stonework.stone(p, p.disc(0.3), stonework.DARK_STONE, 0.06)
    for left, top in ((21.2, 0.13), (21.55, 0.24)):
        p = canvas.whole()
        p.darken(0.45 * ramp(p.box(0.02, 8.2, (left, 9.5)), 0.18, 0))
        for y in range(6, 13):
            p = canvas.patch((22.6, y + 0.5), 1.6, floor=0)
            slab = np.maximum(p.box(2.9, 0.98), left - 22.6 - p.u)
            inside = (p.u + np.abs(p.v + y - 9) - 2.9) * 0.7
            stonework.stone(p, np.maximum(slab, inside), stonework.FLAGS[2], top)
    stonework.stairs(canvas, (18.6, 12.75, 20.9, 13.75), 0, -1.1)
    stonework.wall(canvas, (18.6, 12.5), (21.2, 12.5), 0.25)
    for y in range(8, 11):
        p = canvas.patch((9, y + 0.5), 0.7, floor=0)
        stonework.stone(p, p.box(0.8, 0.97), stonework.FLAGS[2], 0.07)


def _walls(canvas: Canvas) -> None:
    for a, b in (
        ((17, 14), (17, 14.9)),
        ((8.1, 8), (9, 8)),
        ((8.1, 11), (9, 11)),
        ((24, 8), (24.9, 8)),
        ((24, 11), (24.9, 11)),
    ):
        stonework.wall(canvas, a, b, 0.7)
    stonework.wall(canvas, (11.7, 14), (13, 14), 0.45)
    stonework.wall(canvas, (9, 12), (9, 12.9), 0.45)
    stonework.pillar(canvas, (11.5, 12.5), 0.42)
    for at, spread, blocks in (
        (BREACH, 0.7, 32),
        ((11.7, 14.2), 0.45, 10),
        ((9, 13), 0.35, 8),
        ((10, 5.9), 0.25, 3),
    ):
        stonework.rubble(canvas, at, spread, blocks)
    stonework.fallen_pillar(canvas, (10.65, 11.95), 0.55, 0.95)
    stonework.fallen_pillar(canvas, (12.7, 13.05), 0.2, 0.8)
    for door in PLAN.doors:
        furniture.door(canvas, *door)
    stonework.build_walls(canvas, PLAN)


def _nave(canvas: Canvas) -> None:
    furniture.carpet(canvas, (13.7, 9.5), 8.2, 1.3, "#8e2a2e", wear=1)
    for at, skew, length, snapped in (
        ((12.5, 7.85), 0.04, 1.6, False),
        ((13.7, 7.5), 0.35, 1.1, True),
        ((15.3, 7.85), -0.03, 1.6, False),
        ((16.6, 7.85), 0.02, 1.6, False),
        ((12.5, 11), -0.5, 1.2, True),
        ((13.9, 11.15), 0.14, 1.6, False),
        ((15.3, 11.15), -0.02, 1.6, False),
        ((16.6, 10.95), -0.12, 1.2, True),
    ):
        furniture.pew(canvas, at, math.pi / 2 + skew, length, snapped)
    tombs.altar(canvas, (22.6, 9.5))
    tombs.skeleton(canvas, (10.3, 7.2), 2.2)
    light_sources.rune_circle(canvas, (19.5, 9.5), 1.5)
    for at in ((20.5, 6.5), (20.5, 11.5)):
        light_sources.brazier(canvas, at)
    light_sources.torch(canvas, (15.8, 14), -math.pi / 2)
    light_sources.torch(canvas, (13.2, 5), math.pi / 2)
    for at in ((22.3, 7.5), (22.2, 11.6), (23.3, 8.2)):
        light_sources.candles(canvas, at, 3, power=0)


def _vestry(canvas: Canvas) -> None:
    furniture.carpet(canvas, (17, 3.2), 2.9, 1.8, "#34566a", wear=0.3)
    furniture.shelves(canvas, (15.5, 1.56), 0, 2.1)
    light_sources.candles(canvas, (14.75, 4.4), 3, 1.8)
    furniture.shelves(canvas, (14.56, 3.2), -math.pi / 2, 1.9)
    furniture.table(canvas, (17.2, 3))
    for at in ((19.3, 1.7), (18.58, 1.66), (19.33, 2.42)):
        furniture.barrel(canvas, at)
    furniture.crate(canvas, (19.25, 4.25), 0.15)
    furniture.chest(canvas, (17.4, 1.62), 0)
    light_sources.candles(canvas, (17.45, 2.85), 3, 2.4)
    light_sources.lantern(canvas, (19.25, 4.25))
    furniture.barrel(canvas, (20.75, 1.9))


def _plants(canvas: Canvas, meadow: Field) -> None:
    rng = canvas.rng
    terrain.pebbles(canvas, meadow, 110, 0.3)
    for at in canvas.scatter(130, meadow):
        foliage.flowers(canvas, at, rng.choice(("#e8e6da", "#a99be6", "#e8d070")))
    for at in (*canvas.scatter(130, meadow), (9.7, 12.7), (11, 14.6), (9.5, 14.5)):
        foliage.fern(canvas, at, rng.uniform(0.3, 0.52))
    for at in ((2, 4.6), (21.6, 16.2), (8.4, 2.1)):
        foliage.toadstools(canvas, at, "#c8402e")
    for at in (
        (9, 5.6),
        (10.2, 5),
        (9, 11.8),
        (13.3, 14),
        (14, 2),
        (22.6, 12.4),
        (19, 14.2),
        (23, 6.8),
    ):
        foliage.ivy(canvas, at, 11)
    foliage.fallen_leaves(canvas, (9.8, 9.5), 1.3, 90)
    for at, radius, leaves in TREES:
        if leaves in (AMBER, MAPLE):
            foliage.fallen_leaves(canvas, at, radius * 0.95, 260)
    for at in BUSHES:
        foliage.tree(canvas, at, rng.uniform(0.45, 0.7), rng.choice((OAK, OAK, YEW)))
    for at, radius, leaves in TREES:
        foliage.tree(canvas, at, radius, leaves)
    for at in ((2.4, 6.6), (5.6, 14.6), (23.2, 14.2), (8.4, 1.8)):
        foliage.fireflies(canvas, at)
