"""Arithmetic on arrays that hold one number, or one colour, for each pixel."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[np.floating]
Point = tuple[float, float]

PIXELS_PER_CELL = 100


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


def ramp(field: Field, start: float, end: float) -> Field:
    """Rise smoothly from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    t: Field = np.clip((field - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def mix(low: str, high: str, amount: Field | float) -> Field:
    return rgb(low) + shade(rgb(high) - rgb(low), np.clip(amount, 0, 1))


def shade(colour: str | Field, brightness: Field | float) -> Field:
    paint = rgb(colour) if isinstance(colour, str) else colour
    shaded: Field = paint * np.asarray(brightness)[..., None]
    return shaded


def norm(x: Field, y: Field) -> Field:
    length: Field = np.hypot(x, y)
    return length


def resize(field: Field, shape: tuple[int, ...]) -> Field:
    image = Image.fromarray(field.astype(np.float32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BICUBIC))


def blur(field: Field, cells: float) -> Field:
    """Blur by three box blurs, close to a Gaussian one: Pillow blurs only 8-bit pictures."""
    reach = max(1, round(cells * PIXELS_PER_CELL))
    span = 2 * reach + 1
    for _ in range(6):
        sums = np.pad(field, ((reach + 1, reach), (0, 0)), "edge").cumsum(0, np.float32)
        field = ((sums[span:] - sums[:-span]) / span).T
    return field


def noise(rng: np.random.Generator, shape: tuple[int, ...], cells: float, octaves: int) -> Field:
    """Make fractal noise of deviation 1, whose largest blotches are about `cells` across."""
    total = np.zeros(shape, np.float32)
    for octave in range(octaves):
        step = cells * PIXELS_PER_CELL / 2.1**octave
        knots = rng.standard_normal((int(shape[0] / step) + 2, int(shape[1] / step) + 2))
        total += resize(knots, shape) * 0.58**octave
    return total / float(total.std())


def curve(points: list[Point]) -> list[Point]:
    """Round a polyline's corners by cutting them, as Chaikin did."""
    line = np.array(points)
    for _ in range(3):
        cuts = np.stack([line[:-1] * 0.75 + line[1:] * 0.25, line[:-1] * 0.25 + line[1:] * 0.75], 1)
        line = np.vstack([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return [(float(x), float(y)) for x, y in line]
