"""The ground of an alien plain: dust, mesas, craters and a shallow river."""

import numpy as np

from scripts.art.objects.stonework import rock
from scripts.art.painting.canvas import Canvas, cover, ring
from scripts.art.painting.pixel_arrays import (
    PIXELS_PER_CELL,
    Field,
    Point,
    blur,
    curve,
    mix,
    ramp,
    shade,
)

STONES = ("#776670", "#84706e", "#665c6c")


def dust(canvas: Canvas, level: Field, wild: Field) -> None:
    """Draw rolling ground: flat where `level` is 1, with ledges and ripples where `wild` is."""
    p = canvas.whole()
    swell, drifts = blur(canvas.noise(4.5, 3), 0.15), canvas.noise(3, 3)
    warmth = 0.48 + 0.17 * swell + 0.1 * p.broad + 0.04 * p.mottle
    p.colour[:] = shade(mix("#4a4454", "#856e5e", warmth), 1 + 0.028 * p.grit)
    phase = (p.u * 0.8 + p.v * 0.6) * 21 + 5 * blur(drifts, 0.2) + 2.2 * blur(p.mottle, 0.12)
    ripples = np.sin(phase + 0.6 * np.sin(phase)) * ramp(drifts + swell * 0.5, 0, 1.3)
    land = 0.6 * blur(p.broad, 0.05) + swell
    ledges = ramp(land, 0.8, 1) + ramp(land, 1.6, 1.8)
    rough = (0.16 * ledges + 0.013 * ripples) * wild
    p.height[:] = (0.24 * swell + 0.012 * p.broad + rough) * (1 - level)
    p.height += 0.003 * p.mottle + 0.0006 * p.grit


def hillshade(canvas: Canvas) -> None:
    """Paint the slopes as a mapmaker would: the sun stands too high to show gentle ones."""
    dy, dx = np.gradient(blur(canvas.height, 0.02) * PIXELS_PER_CELL)
    sunward = np.tanh((dx + dy) * 1.1)
    canvas.colour *= 1 + shade(np.array((0.27, 0.24, 0.15), np.float32), sunward)


def fissures(canvas: Canvas, amount: Field, size: float) -> None:
    """Split the ground into plates about `size` across: the borders of Voronoi cells."""
    p = canvas.whole()
    u, v = (p.u + 0.015 * p.mottle) / size, (p.v + 0.015 * p.mottle[::-1]) / size
    seeds = canvas.noise_rng.random((2, 64, 64), np.float32)
    first, second = np.full_like(u, 9), np.full_like(u, 9)
    for du, dv in np.ndindex(3, 3):
        column, row = u.astype(int) + du - 1, v.astype(int) + dv - 1
        x, y = seeds[:, row % 64, column % 64]
        distance = np.hypot(column + x - u, row + y - v)
        second = np.minimum(second, np.maximum(first, distance))
        first = np.minimum(first, distance)
    gaps = ramp((second - first) * size, 0.045, 0) * amount
    p.darken(0.25 * gaps)
    p.height -= 0.012 * gaps


def mesas(canvas: Canvas, shape: Field) -> None:
    """Raise a shape in three banded cliffs, with scree at their foot."""
    p = canvas.whole()
    p.height += 0.2 * ramp(shape, 1.1, 0)
    for tier, colour in enumerate(("#7d5f62", "#8c6c66", "#987a6c")):
        edge = shape + 0.62 * tier + 0.14 * canvas.noise(0.9, 4)
        face = ramp(edge, 0.03, -0.24)
        p.darken(0.25 * ramp(edge, 0.2, 0))
        strata = 0.4 * face * (1 - face) * np.sin(edge * 70)
        p.stain(cover(edge), shade(colour, 1 + strata + 0.035 * p.mottle + 0.025 * p.grit))
        p.height += face * (0.42 + 0.005 * p.mottle)
    for at in canvas.scatter(5200, ramp(shape, 0.9, 0.1) * ramp(shape, 0, 0.15)):
        rock(canvas, at, 0.03 + 0.2 * canvas.rng.random() ** 4, canvas.rng.choice(STONES))


def crater(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 3)
    out = p.disc(0) / radius + 0.018 * p.mottle + 0.02 * p.broad
    angle = np.arctan2(p.v, p.u)
    rays = p.streaks(np.cos(angle) * 1.6, np.sin(angle) * 1.6)
    p.stain(ramp(out - 0.3 * rays, 2.1, 0.9) * 0.6, "#2e2836")
    p.stain(ramp(np.abs(out - 1.02), 0.3, 0) * 0.8, shade("#8a7472", 1 + 0.07 * rays))
    p.stain(ramp(out, 0.95, 0.5) * 0.9, shade("#4a4052", 1 + 0.05 * p.mottle))
    lip = np.where(out < 1, np.minimum(out, 1) ** 3 - 0.6, 0.4 * np.exp((1 - out) * 3.5))
    p.height += radius * (0.36 * lip + 0.008 * rays * ramp(np.abs(out - 1), 0.7, 0))
    for _ in range(round(radius * 26)):
        where = canvas.near(at, radius * 1.1)
        rock(canvas, where, 0.025 + 0.08 * canvas.rng.random() ** 3, canvas.rng.choice(STONES))


def river(canvas: Canvas, course: list[Point], water: Field, shoals: Field) -> None:
    """Flood the shape `water`, thinly where `shoals` nears 1. Its `course` runs down the map."""
    p = canvas.whole()
    p.darken(0.25 * ramp(water, 0.25, 0))
    p.height -= 0.14 * ramp(water, 0.4, 0) * (1 - 0.7 * shoals)
    wet = ramp(water, 0.015, -0.04)
    depth = ramp(water + 0.03 * p.mottle, 0.1, -0.75) * (1 - 0.85 * shoals)
    p.height += (blur(p.height, 0.15) - p.height) * wet * 0.8
    p.stain(wet * (0.45 + 0.5 * depth), mix("#4f8f86", "#17505a", depth))
    xs, ys = zip(*curve(course), strict=True)
    across = p.u - np.interp(p.v, ys, xs) + 0.035 * blur(p.mottle, 0.04)
    flow = blur(p.streaks(p.v * 0.3, across * 1.5), 0.01)
    p.colour *= (1 + 0.07 * flow * wet)[..., None]
    p.stain(wet * ramp(np.abs(flow - 0.6), 0.2, 0) * ramp(p.mottle, -1, 1) * 0.35, "#9adcd0")
    shore = ramp(np.abs(water + 0.04 + 0.012 * p.mottle), 0.03, 0)
    p.shine(shore * ramp(flow, -1, 1.5) * 0.13, "#6cf0cc")
    for at in canvas.scatter(9000, ramp(water, 0.3, 0) * ramp(shoals, 0.4, 0.9)):
        rock(canvas, at, 0.03 + 0.12 * canvas.rng.random() ** 3, "#858086")
    for at in canvas.scatter(2200, ramp(np.abs(water - 0.1), 0.2, 0.05)):
        rock(canvas, at, 0.03 + 0.17 * canvas.rng.random() ** 3, canvas.rng.choice(STONES))


def ruts(canvas: Canvas, route: list[Point]) -> Field:
    """Wear a vehicle's track into the dust, and return the shape of the trodden ground."""
    p, line = canvas.whole(), curve(route)
    distance = canvas.distance(line)
    trodden: Field = distance - 0.45 + 0.05 * p.mottle + 0.06 * p.broad
    p.stain(ramp(trodden, 0.3, -0.2) * 0.4, "#8c7870")
    grooves = ramp(ring(distance - 0.2, 0.03), 0.04, -0.01) * ramp(p.broad + p.mottle / 2, -2, 0.5)
    p.darken(0.16 * grooves)
    p.height -= 0.012 * grooves
    return trodden
