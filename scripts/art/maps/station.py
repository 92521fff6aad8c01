"""The map of an undersea station, and of the sea floor outside its airlock."""

import math

import numpy as np
from PIL import Image

from scripts.art.objects import (
    alien_plants,
    foliage,
    furniture,
    machinery,
    rocky_ground,
    seabed,
    station_hull,
    terrain,
)
from scripts.art.objects.machinery import ALARM, DAYLIGHT, SCREEN, SODIUM
from scripts.art.objects.metal import (
    ALLOY,
    BRASS,
    COPPER,
    GUNMETAL,
    SOOT,
    WARNING,
    bulge,
    chamfered,
    grille,
    hazard,
    pipe,
    plate,
    polygon,
    spokes,
)
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar, ring, union
from scripts.art.painting.lighting import render_lit
from scripts.art.painting.pixel_arrays import Field, Point, ramp

SKY = (0.15, 0.25, 0.36)
SUN = (0.14, 0.26, 0.32)
EAST, SOUTH, WEST, NORTH = (n * math.pi / 2 for n in range(4))

CORE = (24.5, 5.5)
VAULT_DOOR = (22.5, 14.5)
WRECK = (5, 15)
# Left, top, right, bottom, and how much is cut off each corner.
ROOMS = [
    (11, 8, 14, 12, 0.7), (13, 9, 27, 11, 0), (21, 2, 28, 8, 1.3), (23.5, 7, 25.5, 10, 0),
    (14, 2, 19, 7, 0.9), (16, 6, 18, 10, 0), (13, 14, 18, 19, 1.2), (15, 10, 17, 15, 0),
    (21, 10, 24, 16, 0), (20, 15, 27, 19, 0.9), (26, 9, 29, 13, 0.6),
]  # fmt: skip
DOORWAYS = [
    ((10.8, 10), EAST, 0), ((14.2, 10), EAST, 0.7), ((17, 7.4), SOUTH, 0.7),
    ((24.5, 8.4), SOUTH, 0.7), ((16, 13.5), SOUTH, 0.7),
]  # fmt: skip
LIGHTS = [
    ((12.5, 10), SODIUM), ((16.5, 10), DAYLIGHT), ((20, 10), DAYLIGHT), ((23.5, 10), DAYLIGHT),
    ((16.6, 4.6), SODIUM), ((27.2, 11), SODIUM), ((22.5, 12.6), ALARM), ((22, 17), SODIUM),
    ((25, 17), SODIUM), ((16, 12.4), DAYLIGHT),
]  # fmt: skip
REEFS = [((0, 0.5), 3), ((4, -1.2), 2.8), ((-1.2, 5), 2.4), ((0, 21), 2.6), ((9.6, 21.2), 2.6)]
KELP: list[Point] = [(2.6, 5.4), (7.4, 2.6), (10.4, 3.8), (1, 11.4), (9.6, 17.6), (11.6, 1.6)]
SPONGES = [
    ((5.2, 3.4), "#ff70c0"), ((2.4, 8.4), seabed.PLANKTON), ((8.8, 5.6), "#a088ff"),
    ((10.4, 14.6), "#ff70c0"), ((6.4, 18.8), "#a088ff"), ((28.9, 15.6), seabed.PLANKTON),
]  # fmt: skip


def picture() -> Image.Image:
    canvas = Canvas(30, 20, seed=41)
    p = canvas.whole()
    rooms = union(
        *(
            chamfered(p, right - left, bottom - top, cut, ((left + right) / 2, (top + bottom) / 2))
            for left, top, right, bottom, cut in ROOMS
        )
    )
    _sea_floor(canvas, rooms)
    station_hull.deck(canvas, rooms, "#747e86")
    station_hull.walkway(canvas, (20.5, 10), EAST, 11.6)
    station_hull.walkway(canvas, (22.5, 11.8), SOUTH, 2.8)
    station_hull.hull(canvas, rooms)
    for at, turn, ajar in DOORWAYS:
        station_hull.doorway(canvas, at, turn, ajar)
    for furnish in (_airlock, _control_room, _quarters, _greenhouse, _pumps, _vault):
        furnish(canvas)
    canvas.lights += [PointLight(at, 4, colour, 3.2, 1.1) for at, colour in LIGHTS]
    seabed.water(canvas, ramp(rooms, 0.3, 0.9))
    return render_lit(canvas, SKY, SUN)


def _sea_floor(canvas: Canvas, rooms: Field) -> None:
    p, rng = canvas.whole(), canvas.rng
    outside = ramp(rooms, 0.9, 1.3)
    rocky_ground.dust(canvas, ramp(union(rooms, p.disc(2, WRECK)), 3, 1), outside)
    reefs = union(*(p.disc(radius, at) for at, radius in REEFS))
    rocky_ground.mesas(canvas, reefs + 0.2 * canvas.noise(1.8, 3))
    rocky_ground.hillshade(canvas)
    seabed.silt(canvas)
    beds = union(*(p.disc(1, at) for at in KELP))
    weed = alien_plants.lichen(canvas, (0.3 + 0.6 * ramp(beds, 2, 0)) * outside)
    seabed.boulders(canvas, outside * ramp(p.line((5, 10), (11, 10), 1), 0, 1))
    seabed.wreck(canvas, WRECK, -0.42)
    for at in canvas.scatter(420, weed):
        hues = rng.choice((alien_plants.JADE, alien_plants.PLUM, alien_plants.OCHRE))
        alien_plants.tendrils(canvas, at, rng.uniform(0.2, 0.42), hues)
    for at in canvas.scatter(900, ramp(beds, 0.3, 0) * ramp(rooms, 1.5, 1.8)):
        seabed.kelp(canvas, at, rng.uniform(1.2, 2))
    for at, colour in SPONGES:
        seabed.sponges(canvas, at, colour)
    seabed.shoal(canvas, (5.6, 7), 2.6)
    seabed.shoal(canvas, (1.8, 13.4), -0.9)


def _airlock(canvas: Canvas) -> None:
    p = canvas.patch((9.3, 10), 1.6, floor=0)
    hazard(p, p.box(1.9, 2.3))
    grille(p, p.box(1.7, 1.8, (0.1, 0)), 0.12)
    for y, facing in ((8.3, WEST - 0.3), (11.7, WEST + 0.3)):
        machinery.floodlight(canvas, (9.5, y), facing, DAYLIGHT, 5)
    p = canvas.patch((12.5, 10), 1.2, floor=0)
    hazard(p, polygon(p, 8, 0.95))
    grille(p, polygon(p, 8, 0.75), 0.04)
    for y in (8.35, 11.65):
        machinery.tank(canvas, (12.5, y), EAST, 1.4, 0.2, WARNING)


def _control_room(canvas: Canvas) -> None:
    p = canvas.patch(CORE, 3.2, floor=0)
    plate(p, polygon(p, 8, 1.7), "#4c586c", 0.07)
    traces = union(ring(polygon(p, 8, 1.52), 0.018), spokes(p, 8, 1.62, 0.016))
    p.shine(cover(traces) * 0.9, SCREEN)
    plate(p, polygon(p, 8, 0.98), ALLOY, 0.4)
    p.solid(p.disc(0.8), SOOT, 0.3)
    cells = np.maximum(ring(p.disc(0.62), 0.09), -spokes(p, 16, 1, 0.03))
    p.shine(cover(cells) * 1.2, "#40a8ff")
    plate(p, spokes(p, 4, 1.12, 0.1), GUNMETAL, 0.5)
    p.solid(p.disc(0.42), SOOT, 0.6)
    p.shine(cover(p.disc(0.37)) * (0.7 + 4 * ramp(p.disc(0), 0.33, 0)), SCREEN)
    canvas.lights.append(PointLight(CORE, 5.5, "#80e0ff", 4.5, 1.2))
    for at, facing in (
        ((23.7, 2.5), NORTH),
        ((25.3, 2.5), NORTH),
        ((22, 3), NORTH - math.pi / 4),
        ((27, 3), NORTH + math.pi / 4),
    ):
        machinery.console(canvas, at, facing)
    for y in (4.4, 5.3, 6.2):
        machinery.rack(canvas, (21.45, y), EAST)
        machinery.rack(canvas, (27.55, y), WEST)


def _quarters(canvas: Canvas) -> None:
    for y, blanket in ((3.4, "#3c6c9c"), (4.5, "#a04838"), (5.6, "#4c8460")):
        p = canvas.patch((14.95, y), 1, floor=0)
        plate(p, p.box(1.7, 0.82, corner=0.08), GUNMETAL, 0.2)
        plate(p, p.box(0.36, 0.6, (-0.58, 0), 0.12), "#d8d4c4", 0.3)
        plate(p, p.box(1.15, 0.74, (0.22, 0), 0.07), blanket, 0.28 + 0.012 * p.mottle)
    p = canvas.patch((17.7, 4.3), 1.2, floor=0)
    for n in range(4):
        plate(p, p.disc(0.2, polar(0.85, n * math.tau / 4 + 0.7)), "#8c4c38", 0.2)
    plate(p, p.disc(0.58), ALLOY, 0.36)
    furniture.open_book(canvas, (17.7, 4.3), 0.4)
    for x in (16.2, 17.1):
        machinery.cargo_case(canvas, (x, 2.5), 0, 0.7, "#5c7c84")


def _greenhouse(canvas: Canvas) -> None:
    terrain.pool(canvas, (15.5, 16.6), 0.85)
    canvas.lights.append(PointLight((15.5, 16.5), 4.5, "#c8ffd8", 3.6, 1.1))
    for x in (13.55, 17.45):
        p = canvas.patch((x, 16.5), 1.4, floor=0)
        plate(p, p.box(0.8, 2.4, corner=0.1), ALLOY, 0.2)
        plate(p, p.box(0.64, 2.24, corner=0.06), "#30281e", 0.16)
        for y in (15.7, 16.25, 16.8, 17.3):
            foliage.fern(canvas, (x, y), 0.45)
    machinery.tank(canvas, (15.5, 18.55), EAST, 2, 0.28, "#5c9c94")


def _pumps(canvas: Canvas) -> None:
    pipe(canvas, [(28.3, 11.5), (28.3, 12.4), (27, 12.4)], 0.12, COPPER, 0.15)
    machinery.tank(canvas, (28.3, 10.7), SOUTH, 2.2, 0.45, "#a84c38")
    machinery.fan(canvas, (26.9, 12.2), 0.42)
    for y in (17, 17.5):
        pipe(canvas, [(27.9, y), (31, y)], 0.17, "#80949c", 0.25)


def _vault(canvas: Canvas) -> None:
    station_hull.vault_door(canvas, VAULT_DOOR)
    for x in (21.2, 22.1, 23, 23.9):
        machinery.cargo_case(canvas, (x, 18.45), 0, 0.8, BRASS)
    machinery.cargo_case(canvas, (20.6, 16.9), 0.2, 0.8, "#5c7c84")
    for at in ((25.4, 15.8), (26.3, 17), (25.4, 18.2)):
        p = canvas.patch(at, 0.7, floor=0)
        plate(p, polygon(p, 6, 0.48), GUNMETAL, 0.3)
        jar = p.disc(0.35)
        plate(p, jar, "#1c5040", 0.35 + bulge(jar, 0.35))
        p.shine(cover(jar) * (0.25 + ramp(jar + 0.07 * p.mottle, -0.1, -0.25)), "#90ff78")
