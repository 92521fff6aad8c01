"""Stars, nebulae, planets and asteroids. With no floor to light, each paints its own glow."""

import math

import numpy as np

from scripts.art.painting.canvas import Canvas, cover, polar
from scripts.art.painting.pixel_arrays import PIXELS_PER_CELL, Field, Point, blur, mix, ramp, shade

STARLIGHT = ("#ffffff", "#cfe0ff", "#9fbfff", "#cfe0ff", "#ffe9c4", "#ffbf94")
SUNWARD = (-0.8, -0.57, 0.18)


def _warped_noise(canvas: Canvas, cells: float) -> Field:
    """Make noise that is dragged about by other noise, as gas is by its own currents."""
    rows, columns = np.indices(canvas.shape)
    down, across = (blur(canvas.noise(3, 4), 0.04) * 0.42 * PIXELS_PER_CELL for _ in range(2))
    margin = 2 * PIXELS_PER_CELL
    gas = np.pad(canvas.noise(cells, 7), margin, "reflect")
    dragged: Field = gas[
        (rows + down.clip(-margin, margin) + margin).astype(int),
        (columns + across.clip(-margin, margin) + margin).astype(int),
    ]
    return blur(dragged, 0.01)


def nebula(canvas: Canvas, density: Field, thin: str, thick: str, core: str) -> None:
    """Draw shining gas where `density` nears 1, crossed by lanes of dust."""
    p = canvas.whole()
    gas, dust = _warped_noise(canvas, 3.2), _warped_noise(canvas, 2.6) + 0.25 * p.broad
    body = density * np.exp(0.36 * gas)
    lanes = 1 - 0.85 * ramp(dust, -0.1, 1.4)
    fronts = ramp(np.abs(dust - 0.1), 0.55, 0) * body**2
    p.glow += shade(mix(thin, thick, body) ** 2.2, 0.36 * body**1.5 * lanes)
    p.shine((0.1 * body**4 + 0.05 * fronts) * lanes, core)


def star(canvas: Canvas, at: Point, size: float, colour: str, power: float) -> None:
    p = canvas.patch(at, size * 24)
    out = p.disc(0) / size
    halo = 0.07 / (1 + out * out * 0.5) * ramp(out, 24, 4)
    p.shine(power * (np.exp(-out * out) + halo), colour)
    if size > 0.035:
        spikes = np.exp(-np.minimum(np.abs(p.u), np.abs(p.v)) / 0.008) * ramp(out, 15, -6) ** 2
        p.shine(power * 0.4 * spikes, colour)


def stars(canvas: Canvas, odds: Field, tries: int) -> None:
    rng = canvas.rng
    for at in canvas.scatter(tries, odds):
        rank = rng.random() ** 16
        power = 0.04 + 0.3 * rng.random() ** 3 + 2.2 * rank * canvas.read(odds, at)
        star(canvas, at, 0.012 + 0.018 * rank, rng.choice(STARLIGHT), power)


def planet(canvas: Canvas, at: Point, radius: float, tilt: float) -> None:
    """Draw a banded giant and its rings, each in the other's shadow."""
    p = canvas.patch(at, radius * 2.3, tilt)
    x, y, out = p.u / radius, p.v / radius, p.disc(0) / radius
    z = np.sqrt(np.maximum(1 - out * out, 0))
    cos, sin = math.cos(tilt), math.sin(tilt)
    sun = (SUNWARD[0] * cos + SUNWARD[1] * sin, SUNWARD[1] * cos - SUNWARD[0] * sin, SUNWARD[2])
    rise, lean = 0.32, math.sqrt(1 - 0.32**2)  # the pole is (0, -lean, rise)
    latitude = z * rise - y * lean
    eddies = blur(p.streaks(np.arctan2(x, z + 0.2) * 1.1, latitude * 3.5), 0.02)
    bands = _band_noise(canvas, latitude + 0.007 * eddies, 26)
    clouds = mix("#a85438", "#f4d6a4", 0.55 + 0.24 * bands + 0.04 * eddies)
    facing = x * sun[0] + y * sun[1] + z * sun[2]
    reach = -latitude / (sun[2] * rise - sun[1] * lean)
    crossing = np.sqrt(np.maximum(1 + 2 * reach * facing + reach**2, 0))
    day = ramp(facing, -0.1, 1.05) * (1 - 0.75 * _rings(crossing) * (reach > 0))
    globe = clouds**2.2 * (shade("#ffffff", 0.8 * day) + shade("#4060c0", 0.006 + 0.012 * z))
    disc = cover(p.disc(radius))
    p.glow += (globe - p.glow) * disc[..., None]
    air = np.exp(-np.abs(out - 1) * np.where(out > 1, 60, 22))
    p.shine(air * ramp(facing, -0.2, 0.9) * 0.5, "#9cc4ff")
    depth = y * lean / rise
    orbit = np.hypot(x, y / rise)
    sunward = x * sun[0] + y * sun[1] + depth * sun[2]
    eclipse = ramp(orbit**2 - sunward**2, 1.04, 0.94) * (sunward < 0)
    grooves = _band_noise(canvas, orbit / 2.5, 150)
    ice = shade(mix("#8c7a78", "#ead8b8", 0.5 + 0.25 * grooves) ** 2.2, 0.5 - 0.48 * eclipse)
    seen = _rings(orbit) * np.clip(0.8 + 0.12 * grooves, 0, 1) * np.where(depth > 0, 1, 1 - disc)
    p.glow += (ice - p.glow) * seen[..., None]


def _band_noise(canvas: Canvas, position: Field, count: int) -> Field:
    """Make noise along one axis, which runs from -1 to 1."""
    total = np.zeros_like(position)
    for knots, weight in ((count, 0.9), (count * 3, 0.45), (count * 7, 0.25)):
        values = canvas.noise_rng.standard_normal(knots)
        total += weight * np.interp(position, np.linspace(-1, 1, knots), values)
    return total


def _rings(orbit: Field) -> Field:
    """Return how opaque the rings are, so many radii from the planet's centre."""
    inner = ramp(orbit, 1.22, 1.45) * ramp(orbit, 1.72, 1.7)
    return inner + 0.6 * ramp(orbit, 1.77, 1.79) * ramp(orbit, 2.04, 1.98)


def asteroid(canvas: Canvas, at: Point, radius: float) -> None:
    rng = canvas.rng
    p = canvas.patch(at, radius * 1.5 + 0.05, canvas.angle())
    if min(p.height.shape) < 2:
        return
    angle = np.arctan2(p.v, p.u)
    lumps = sum(0.13 / n * np.sin(angle * n + canvas.angle()) for n in range(2, 8))
    round_out = p.disc(0, squash=rng.uniform(1, 1.35)) / radius
    out = round_out * (1 + lumps * ramp(round_out, 0, 1)) + 0.012 * p.mottle
    height = np.sqrt(np.maximum(1.04 - out * out, 0)) + 0.014 * p.mottle + 0.002 * p.grit
    for _ in range(round(4 + radius * 22)):
        size = 0.07 + 0.26 * rng.random() ** 3
        pit = p.disc(0, polar(radius * rng.random() ** 0.5, canvas.angle())) / (radius * size)
        height += size * (0.09 * ramp(np.abs(pit - 1), 0.4, 0) - 0.28 * ramp(pit, 1, 0.2))
    dy, dx = np.gradient(height * radius * PIXELS_PER_CELL)
    facing = (SUNWARD[2] - dx * SUNWARD[0] - dy * SUNWARD[1]) / np.sqrt(dx * dx + dy * dy + 1)
    stone = mix("#6e6468", "#a8988a", 0.5 + 0.16 * p.mottle + 0.06 * p.grit) ** 2.2
    light = shade("#fff0dc", 1.1 * np.maximum(facing + 0.12, 0) ** 1.4)
    light += shade("#5070c0", 0.05 + 0.12 * ramp(facing, -0.1, -0.9))
    p.glow += (stone * light - p.glow) * cover((out - 1) * radius)[..., None]
