"""The map of a desert road at dusk, with a filling station and a camp on its north side."""

import math

from PIL import Image

from scripts.art.objects import (
    alien_plants,
    desert,
    filling_station,
    furniture,
    machinery,
    rocky_ground,
    stonework,
    vehicles,
)
from scripts.art.painting.canvas import Canvas, union
from scripts.art.painting.lighting import render_lit
from scripts.art.painting.pixel_arrays import Field, Point, ramp

SKY = (0.1, 0.11, 0.27)
SUN = (0.36, 0.19, 0.11)

CAMPFIRE = (6, 5)
MESAS = [
    ((0, 0), 2.8), ((3.8, -1.4), 2.6), ((11, -1.4), 2.8), ((30.4, 0.4), 2.8), ((1, 20.6), 3),
    ((5, 21.6), 2.8), ((20, 21.6), 3), ((24.4, 21), 3.2), ((29.4, 20.8), 2.6),
]  # fmt: skip
CACTI: list[Point] = [
    (1.8, 8.6), (10.8, 3.6), (9.2, 9.4), (8.4, 17.2), (13.4, 18.2), (17, 16.8), (28.4, 5.2),
    (27.6, 16.6), (3.4, 16.4), (13.6, 1.8),
]  # fmt: skip


def picture() -> Image.Image:
    canvas = Canvas(30, 20, seed=17)
    p = canvas.whole()
    paved = union(p.box(40, 3, (15, 13.5)), p.box(14, 8, (19, 8)), p.box(10, 4, (21, 3)))
    used = union(paved, p.disc(2.6, CAMPFIRE))
    cliffs = union(*(p.disc(radius, at) for at, radius in MESAS)) + 0.2 * canvas.noise(1.8, 3)
    rocky_ground.dust(canvas, ramp(used, 2.5, 0.2), ramp(used, 0, 1.2))
    rocky_ground.fissures(canvas, ramp(p.disc(2, (12, 18)) + 0.7 * p.broad, 2, 0), 0.5)
    track = rocky_ground.ruts(canvas, [(11, 12.4), (7.6, 11), (6.2, 9), (6.8, 7)])
    rocky_ground.mesas(canvas, cliffs)
    rocky_ground.hillshade(canvas)
    desert.sand(canvas, cliffs)
    ground, level = p.colour.copy(), p.height.copy()
    filling_station.slabs(canvas, (12, 4, 26, 12), "#9c948c")
    drift = p.box(14, 10, (19, 9), 2) + 0.3 * p.broad + 0.07 * p.mottle
    buried = ramp(drift + ramp(p.box(14, 10, (19, 9)), -0.4, 0), -0.9, 0.1)
    p.stain(buried, ground)
    p.height += (level - p.height) * buried
    desert.road(canvas, 13.5, 1.55)
    _rocks_and_plants(canvas, ramp(union(used, track), 0.3, 0.9))
    _filling_station(canvas)
    _camp(canvas)
    return render_lit(canvas, SKY, SUN)


def _rocks_and_plants(canvas: Canvas, wild: Field) -> None:
    rng = canvas.rng
    for at in canvas.scatter(1300, wild * ramp(canvas.broad, -0.8, 1.3)):
        stonework.rock(canvas, at, 0.03 + 0.3 * rng.random() ** 6, rng.choice(desert.STONES))
    for at in canvas.scatter(420, wild * ramp(canvas.broad[::-1], -0.8, 1)):
        hues = rng.choice((desert.AGAVE, desert.STRAW, desert.STRAW))
        alien_plants.tendrils(canvas, at, rng.uniform(0.2, 0.5), hues)
    for at in CACTI:
        desert.cactus(canvas, at, rng.uniform(0.22, 0.3))


def _filling_station(canvas: Canvas) -> None:
    for at, radius in (((17.4, 8.6), 0.4), ((22.6, 9), 0.55), ((21.4, 6.3), 0.3), ((15, 6), 0.5)):
        filling_station.spill(canvas, at, radius)
    filling_station.shop(canvas, (20.5, 2.6))
    for x in (17.6, 22.4):
        filling_station.pumps(canvas, (x, 7.5))
    filling_station.sign(canvas, (26.8, 10.6))
    machinery.tank(canvas, (25.9, 3), math.pi / 2, 2.6, 0.55, filling_station.CREAM)
    for at, colour in (
        ((16.3, 3.4), "#3c6c9c"),
        ((15.7, 3.8), "#b83c34"),
        ((16.3, 4.15), "#b83c34"),
    ):
        machinery.drum(canvas, at, colour)
    for at in ((25.6, 5.4), (26.3, 5.7), (25.7, 6.15), (14.6, 4.3)):
        vehicles.tyre(canvas, at)
    furniture.crate(canvas, (16.2, 2.3), 0.2)
    vehicles.pickup(canvas, (14, 10), -0.14, "#3c8c9c")
    for at, turn, colour in (((23.4, 10.7), -1.1, "#b83c34"), ((24.6, 10.6), -1.25, "#d8902c")):
        vehicles.motorcycle(canvas, at, turn, colour)


def _camp(canvas: Canvas) -> None:
    desert.tent(canvas, (3.5, 3.9), 0.42, "#4c8470")
    desert.campfire(canvas, CAMPFIRE)
    furniture.crate(canvas, (7.6, 3.4), 0.5)
    machinery.cargo_case(canvas, (6.7, 2.9), 0.1, 0.6, "#b83c34")
