"""The map of deep space for a dogfight, on which all that is bright keeps to the edges."""

import numpy as np
from PIL import Image

from scripts.art.objects import stars_and_planets
from scripts.art.painting.canvas import Canvas
from scripts.art.painting.lighting import tone_map
from scripts.art.painting.pixel_arrays import Point, ramp

GAS: list[Point] = [(-2, 9), (2, 3.6), (7, 1.2), (15, -1.4)]
BRIGHT_STARS = [
    ((3.9, 2.9), 0.085, "#ffe6f0"), ((8.6, 1.5), 0.045, "#cfe0ff"), ((1.3, 7.4), 0.04, "#ffe9c4"),
    ((26.6, 2.3), 0.06, "#9fbfff"), ((20.3, 1.2), 0.038, "#ffbf94"),
    ((11.8, 18.5), 0.042, "#cfe0ff"), ((28.9, 8.2), 0.038, "#ffffff"),
]  # fmt: skip
ASTEROIDS = [
    ((2.7, 16.9), 1.15), ((5.5, 18.5), 0.62), ((1.1, 14.2), 0.48), ((4.8, 15.9), 0.3),
    ((7.7, 17.8), 0.33), ((23.4, 2.2), 0.66), ((24.9, 3.6), 0.3), ((28.2, 5.2), 0.44),
]  # fmt: skip


def picture() -> Image.Image:
    canvas = Canvas(30, 20, seed=5)
    p, rng = canvas.whole(), canvas.rng
    edges = ramp(np.hypot(p.u / 15 - 1, p.v / 10 - 1), 0.35, 1.1)
    p.shine(0.7 + 0.5 * edges + 0.1 * p.broad, "#0a0d1c")
    cloud = np.exp(-((canvas.distance(GAS, 12) / 3.6) ** 1.5))
    heart = ramp(p.disc(0, BRIGHT_STARS[0][0]), 7, 0)
    stars_and_planets.nebula(canvas, cloud * (0.6 + 0.35 * heart), "#3a3ca8", "#c04894", "#ffc0a8")
    wisps = 0.5 * ramp(p.disc(0, (29, -1), 1.3), 15, 0)
    wisps += 0.33 * ramp(p.disc(0, (6, 22), 1.8), 15, 0)
    stars_and_planets.nebula(canvas, wisps, "#1c3c88", "#20a0b4", "#b0fff0")
    stars_and_planets.stars(canvas, 0.28 + 0.35 * edges + 0.37 * cloud, 9000)
    for at, size, colour in BRIGHT_STARS:
        stars_and_planets.star(canvas, at, size, colour, 4)
    stars_and_planets.planet(canvas, (27, 17), 3.8, -0.3)
    for at, radius in ASTEROIDS:
        for _ in range(5):
            stars_and_planets.asteroid(
                canvas, canvas.near(at, 0.5 + radius), rng.uniform(0.04, 0.14)
            )
    for at, radius in ASTEROIDS:
        stars_and_planets.asteroid(canvas, at, radius)
    return tone_map(canvas.glow)
