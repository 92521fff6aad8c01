"""Earth, grass, paths, streams, pools and bedrock."""

import numpy as np
from PIL import Image, ImageDraw

from scripts.art.objects.stonework import rock, rosette
from scripts.art.painting.canvas import Canvas, cover, polar
from scripts.art.painting.pixel_arrays import (
    PIXELS_PER_CELL,
    Field,
    Point,
    blur,
    curve,
    mix,
    ramp,
    resize,
    shade,
)

PEBBLES = ("#8b8b88", "#998f80", "#777d80")


def earth(canvas: Canvas) -> None:
    p = canvas.whole()
    p.colour[:] = shade(mix("#6a5a42", "#978362", 0.55 + 0.16 * p.mottle), 1 + 0.045 * p.grit)
    p.height[:] = 0.006 * p.mottle + 0.002 * p.grit


def track(canvas: Canvas, route: list[Point], half_width: float) -> Field:
    """Return the shape of a trodden path, with ragged edges."""
    ragged: Field = 0.06 * canvas.mottle + 0.09 * canvas.broad
    return canvas.distance(curve(route)) - half_width + ragged


def grass(canvas: Canvas, bare: Field) -> None:
    p = canvas.whole()
    lush = 0.5 + 0.27 * canvas.noise(2.0, 4) + 0.08 * p.mottle
    p.darken(0.25 * ramp(bare, -0.3, 0))
    p.stain(ramp(bare + 0.03 * p.grit, -0.06, 0.2), mix("#365a42", "#768a44", lush))
    # Pillow draws without antialiasing, hence twice the size.
    blades = Image.new("L", (canvas.shape[1] * 2, canvas.shape[0] * 2), 128)
    pen, rng = ImageDraw.Draw(blades), canvas.rng
    for x, y in canvas.scatter(42000, ramp(bare, -0.12, 0.15) * ramp(p.mottle, -2.5, 1)):
        tone = rng.choice((10, 50, 180, 215, 255))
        for _ in range(rng.randint(3, 6)):
            root = ((x + rng.gauss(0, 0.025)) * PIXELS_PER_CELL * 2, y * PIXELS_PER_CELL * 2)
            tip = polar(rng.uniform(18, 40), rng.gauss(-1.3, 0.55), root)
            pen.polygon([(root[0] - 2.5, root[1]), tip, (root[0] + 2.5, root[1])], tone)
    relief = resize(np.asarray(blades) / 128 - 1, canvas.shape)
    p.stain(np.clip(relief, 0, 1) * 0.65, mix("#5c8a52", "#a4b658", lush))
    p.stain(np.clip(-relief, 0, 1) * 0.7, "#29492f")
    p.height += 0.009 * relief + 0.03 * ramp(bare, -0.1, 0.2) + 0.03 * blur(p.mottle, 0.1)


def pebbles(canvas: Canvas, odds: Field, tries: int, largest: float) -> None:
    for at in canvas.scatter(tries, odds):
        radius = 0.025 + largest * canvas.rng.random() ** 3
        rock(canvas, at, radius, canvas.rng.choice(PEBBLES))


def stream(canvas: Canvas, course: list[Point], water: Field) -> None:
    """Flood the shape `water`, whose `course` runs down the map."""
    p = canvas.whole()
    p.darken(0.35 * ramp(water, 0.25, 0))
    pebbles(canvas, ramp(water, 0.2, 0), 9000, 0.09)
    wet = ramp(water, 0.015, -0.03)
    depth = ramp(water + 0.04 * p.mottle, 0.1, -0.7)
    p.height *= 1 - 0.85 * wet
    p.height -= 0.16 * ramp(water, 0.35, -0.05)
    p.stain(wet * (0.42 + 0.5 * depth), mix("#56a09a", "#255d74", depth))
    xs, ys = zip(*curve(course), strict=True)
    across = p.u - np.interp(p.v, ys, xs) + 0.035 * blur(p.mottle, 0.04)
    flow = blur(p.streaks(p.v * 0.3, across * 1.5), 0.01)
    p.colour *= (1 + 0.09 * flow * wet)[..., None]
    p.stain(wet * ramp(np.abs(flow - 0.6), 0.2, 0) * ramp(p.mottle, -1.2, 0.8) * 0.55, "#b4e4ea")
    shore = ramp(np.abs(water + 0.04 + 0.012 * p.mottle), 0.025, 0)
    p.stain(shore * ramp(flow, -1, 1) * 0.5, "#d0ecea")
    for at in canvas.scatter(260, ramp(water, -0.1, -0.3)):
        radius = canvas.rng.uniform(0.09, 0.22)
        q = canvas.patch(at, 1.2)
        wake = ramp(q.line((0, 0), (0, 0.45), radius) + q.v * 0.2, 0.09, -0.06) * wet[q.window]
        q.stain(wake * ramp(flow[q.window] + q.grit * 0.6, -1.2, 1.5) * 0.75, "#dcf2f2")
        rock(canvas, at, radius, PEBBLES[2])
    pebbles(canvas, ramp(np.abs(water - 0.1), 0.2, 0.05), 3200, 0.24)


def pool(canvas: Canvas, at: Point, radius: float) -> None:
    """Draw a round basin of faintly shining water."""
    p = canvas.patch(at, radius + 0.1, floor=0)
    water = p.disc(radius)
    wet, depth = cover(water), ramp(water, 0.1, -radius * 0.8)
    p.stain(wet * (0.6 + 0.25 * depth), mix("#184e60", "#2a8f98", depth))
    p.height += (-0.08 - p.height) * wet * 0.9
    swell = blur(p.mottle, 0.05)
    caustics = ramp(np.abs(swell), 0.14, 0) * 0.2
    ripples = ramp(np.sin(p.disc(0, (0.2, -0.1)) ** 0.8 * 30 + swell), 0.6, 1) * 0.1 * depth
    p.shine(wet * (0.07 * depth + caustics * (0.3 + depth) + ripples), "#5fe6e0")
    rosette(canvas, at, (radius - 0.03, radius + 0.27), 0.2, "#aeaba2")


def puddle(canvas: Canvas, at: Point, radius: float) -> None:
    p = canvas.patch(at, radius * 2, canvas.angle())
    water = p.disc(radius, squash=1.4) + 0.13 * blur(p.mottle, 0.06)
    p.darken(0.25 * ramp(water, 0.15, 0))
    p.stain(ramp(water, 0.01, -0.12) * 0.5, "#3a5c66")
    p.stain(ramp(np.abs(water + 0.015), 0.018, 0) * ramp(p.mottle, -1, 1) * 0.3, "#a8d2d6")


def bedrock(canvas: Canvas, rooms: Field) -> None:
    """Fill all that is not `rooms` with dark, craggy rock."""
    p = canvas.whole()
    p.solid(-rooms, shade("#2b2e38", 1 + 0.06 * p.mottle), 1.0)
    for tries, smallest, largest in ((1500, 0.1, 0.25), (520, 0.3, 0.62)):
        for at in canvas.scatter(tries, ramp(rooms, 0.2, 0.3)):
            radius = min(canvas.rng.uniform(smallest, largest), canvas.read(rooms, at) * 0.8)
            rock(canvas, at, radius, canvas.rng.choice(("#4c515c", "#55555c", "#464c56")), 0.9)
    p.darken(0.3 * ramp(rooms, 0.3, 1.8))
