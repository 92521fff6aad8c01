"""The map of the crypt beneath the chapel."""

import math

from scripts.art.objects import foliage, furniture, light_sources, stonework, terrain, tombs
from scripts.art.painting.canvas import Canvas, PointLight
from scripts.art.painting.pixel_arrays import Point, ramp
from scripts.art.painting.wall_plan import WallPlan

SKY = (0.23, 0.3, 0.48)
SUN = (0.16, 0.19, 0.27)

OUTLINE: list[Point] = [
    (1, 5), (4, 5), (4, 1), (7, 1), (10, 1), (13, 1), (13, 4), (16, 4), (17, 5), (17, 8), (16, 9),
    (13, 9), (13, 10), (13, 13), (3, 13), (3, 10), (4, 10), (4, 8), (1, 8), (1, 5),
]  # fmt: skip
PLAN = WallPlan(
    walls=[
        OUTLINE,
        [(7, 1), (7, 3)],
        [(10, 1), (10, 3)],
        [(13, 4), (13, 5)],
        [(13, 8), (13, 9)],
        [(4, 10), (5, 10)],
        [(7, 10), (10, 10)],
        [(12, 10), (13, 10)],
    ],
    doors=[((5, 10), (7, 10))],
    pillars=[(5.5, 4.5), (11.5, 4.5), (5.5, 8.5), (11.5, 8.5)],
)
POOL = (8.5, 6.5)
BREACH = (11, 10.2)


def draw() -> Canvas:
    canvas = Canvas(18, 14, seed=5)
    rooms = stonework.room(canvas, OUTLINE)
    whole = canvas.whole()
    terrain.earth(canvas)
    whole.darken(0.35 * ramp(rooms, 0.1, 0))
    stonework.flagstones(canvas, rooms, 0.9 * ramp(whole.disc(0, BREACH), 1.8, 0))
    stonework.stairs(canvas, (1.2, 5.2, 3.9, 7.8), 0.75, 0.1)
    stonework.rosette(canvas, POOL, (1.6, 2.0), 0.06, stonework.DARK_STONE)
    terrain.pool(canvas, POOL, 1.35)
    canvas.lights.append(PointLight(POOL, 4, light_sources.WITCHLIGHT, 1.5))
    terrain.bedrock(canvas, rooms)
    for at in ((10.4, 10.1), (11.7, 10.3)):
        stonework.rubble(canvas, at, 0.3, 6)
    for door in PLAN.doors:
        furniture.door(canvas, *door)
    stonework.build_walls(canvas, PLAN)
    damp = 0.16 + 0.09 * canvas.broad + 0.3 * ramp(whole.disc(0, POOL), 3, 1.4)
    damp += 0.4 * ramp(whole.disc(0, (12, 12)), 3.5, 0.5)
    stonework.moss(canvas, damp * ramp(rooms, 0.3, 0.1) * ramp(whole.disc(0, POOL), 1.3, 1.4))
    _hall(canvas)
    _shrine(canvas)
    _ossuary(canvas)
    return canvas


def _hall(canvas: Canvas) -> None:
    terrain.puddle(canvas, (10.2, 8.8), 0.55)
    for x, ajar in ((5.5, 0), (8.5, 0.35), (11.5, 0)):
        tombs.sarcophagus(canvas, (x, 2.35), math.pi / 2, ajar)
        light_sources.candles(canvas, (x + 0.88, 1.7), 3, 2)
    for at, radius in (
        ((4.6, 1.65), 0.22),
        ((10.6, 1.7), 0.24),
        ((10.58, 2.2), 0.17),
        ((4.6, 9.35), 0.24),
    ):
        tombs.urn(canvas, at, radius)
    tombs.skeleton(canvas, (7.9, 9.15), 3)
    tombs.bones(canvas, (9, 3.8), 0.35, 8)
    tombs.cobweb(canvas, (12.72, 1.28), math.pi * 0.75, 1)
    for at, quarters in (((2.8, 5), 1), ((4, 3.6), 0), ((13, 3.2), 2), ((4, 8.8), 0)):
        light_sources.torch(canvas, at, quarters * math.pi / 2)


def _shrine(canvas: Canvas) -> None:
    furniture.carpet(canvas, (12.4, 6.5), 3.4, 1.3, "#573463", wear=0.9)
    p = canvas.patch((15.3, 6.5), 1.6, floor=0)
    stonework.stone(p, p.box(2.5, 1.7, corner=0.1), stonework.DARK_STONE, 0.12)
    tombs.sarcophagus(canvas, (15.3, 6.5), math.pi)
    for at in ((14.5, 4.85), (14.5, 8.15)):
        light_sources.brazier(canvas, at)
    tombs.coins(canvas, (15.7, 7.9), 60)
    furniture.chest(canvas, (16, 8.05), -0.78)
    tombs.urn(canvas, (15.9, 4.85), 0.24)
    tombs.urn(canvas, (16.3, 5.25), 0.18)


def _ossuary(canvas: Canvas) -> None:
    terrain.puddle(canvas, (10.8, 11.9), 0.7)
    for at, count in (((4.1, 12), 50), ((8.6, 12.05), 30), ((8, 10.95), 9)):
        tombs.bones(canvas, at, 0.24, count)
    tombs.bones(canvas, (7, 11.6), 0.5, 8)
    for at in ((12.3, 12.3), (11.6, 12.4), (12.35, 11.4)):
        foliage.toadstools(canvas, at, "#a8e060", glow=0.6)
    canvas.lights.append(PointLight((12, 12), 3, "#a8e060", 1.5))
    light_sources.torch(canvas, (6, 13), -math.pi / 2)
    tombs.cobweb(canvas, (3.28, 10.28), math.pi / 4, 1.4)
    tombs.cobweb(canvas, (12.72, 10.28), math.pi * 0.75, 1.2)
