"""What grows on an alien plain: lichen, parasol trees, tendrils and crystals."""

import math

import numpy as np

from scripts.art.objects.stonework import rock
from scripts.art.painting.canvas import Canvas, PointLight, cover, polar
from scripts.art.painting.pixel_arrays import Field, Point, blur, mix, ramp, shade

Hues = tuple[str, str]  # in shade, in light

JADE: Hues = ("#173f48", "#4fae98")
PLUM: Hues = ("#3c2050", "#b062a4")
OCHRE: Hues = ("#5c3630", "#d0964e")
AMETHYST: Hues = ("#40208a", "#d2a0ff")
BERYL: Hues = ("#0c5c58", "#90ffd0")


def lichen(canvas: Canvas, damp: Field) -> Field:
    """Carpet the ground where `damp` nears 1, and return how thickly."""
    p = canvas.whole()
    tufts = canvas.noise(0.11, 2)
    growth = damp * 3 - 1.7 + 0.5 * canvas.noise(1.3, 4) + 0.16 * tufts
    amount = ramp(growth, -0.25, 0.35) * ramp(damp, 0, 0.15)
    p.darken(0.15 * ramp(growth, -0.9, 0) * ramp(damp, 0, 0.15))
    lush = 0.4 + 0.17 * p.broad + 0.08 * p.mottle + 0.12 * tufts
    p.stain(amount * 0.88, mix("#28464e", "#567c62", lush))
    p.height += amount * (0.025 + 0.005 * tufts + 0.015 * blur(p.mottle, 0.04))
    return amount


def parasol(canvas: Canvas, at: Point, radius: float, hues: Hues) -> None:
    """Draw a ribbed cap on an unseen stalk, with a ring of shining spots."""
    p = canvas.patch(at, radius * 1.4 + 0.05, canvas.angle())
    ribs = 2 * round(3.5 + radius * 4)
    angle = np.arctan2(p.v, p.u) + 0.25 * p.disc(0) / radius
    lobes = np.abs(np.cos(angle * ribs / 2))
    cap = p.disc(radius) + radius * (0.1 * (1 - lobes) + 0.035 * np.sin(angle * 3))
    out = np.clip(1 + cap / radius, 0, 1)
    light = 0.12 + 0.45 * out**3 + 0.3 * lobes**0.5 * out + 0.6 * ramp(out, 0.3, 0.1)
    p.darken(0.35 * ramp(cap, radius * 0.35, 0))
    p.floor = min(p.floor, max(p.floor * 0.75, p.floor - 0.3))
    dome = radius * (0.75 - 0.3 * out**2 + 0.04 * lobes * out) + 0.08
    p.solid(cap, mix(*hues, light + 0.03 * p.mottle), dome, 0.04, 0.5)
    spots = ramp(np.hypot((out - 0.66) * 1.2, np.arccos(lobes) * 1.4 / ribs), 0.055, 0.025)
    p.shine(spots * 0.9 + ramp(out, 0.14, 0.03) * 0.6, hues[1])


def tendrils(canvas: Canvas, at: Point, radius: float, hues: Hues) -> None:
    """Draw a rosette of curling leaves."""
    rng, ground = canvas.rng, canvas.read(canvas.height, at)
    curl = rng.choice((-0.55, 0.55)) / radius
    for n in range(11):
        p = canvas.patch(at, radius * 1.2, n * 2.4 + at[0], floor=ground)
        along = np.clip(p.u / (radius * rng.uniform(0.85, 1) * (1 - n * 0.035)), 0, 1)
        spine = np.abs(p.v - curl * p.u**2)
        blade = spine - radius * 0.13 * np.sin(along**0.6 * math.pi)
        blade = np.maximum(blade, np.abs(along - 0.5) - 0.48)
        p.solid(blade, mix(*hues, 0.15 + along), 0.07 + n * 0.008 - 0.5 * spine, 0.01, 0.4)


def crystals(canvas: Canvas, at: Point, radius: float, hues: Hues) -> None:
    """Draw an outcrop of prisms that lean outwards, the shortest standing on top."""
    rng, ground = canvas.rng, canvas.read(canvas.height, at)
    for _ in range(round(radius * 22)):
        where = canvas.near(at, radius * 0.4)
        rock(canvas, where, radius * rng.uniform(0.06, 0.22), "#484054", ground)
    count = round(5 + radius * 11)
    for n in range(count):
        turn, rank = n * 2.4 + rng.gauss(0, 0.25), n / count
        length = radius * (1 - 0.62 * rank) * rng.uniform(0.7, 1.05)
        length *= 1 + 0.3 * math.cos(turn + 1.2)
        width = radius * rng.uniform(0.1, 0.16)
        p = canvas.patch(polar(radius * 0.1, turn, at), length + 0.1, turn, floor=ground)
        across = np.abs(p.v)
        shaft = across - width * (0.65 + 0.35 * p.u / length)
        prism = np.maximum.reduce([shaft, (p.u - length + across * 1.3) * 0.6, -p.u + across - 0.1])
        flank = np.sign(p.v) * cover(width * 0.36 - across)
        tip = cover(length - width * 1.7 - p.u + across * 0.4)
        light = 0.05 + 0.5 * p.u / length - 0.3 * flank * math.sin(turn + 2.36)
        light += 0.2 * tip - 0.12 * np.abs(flank)
        light += 0.4 * ramp(np.abs(across - width * 0.36), 0.014, 0)
        top = 0.12 + radius * 0.25 * rank + 0.35 * p.u - 0.6 * np.maximum(across, width * 0.36)
        colour = mix(*hues, light)
        p.solid(prism, colour, top, 0.01, 0.6)
        p.glow += shade(colour**2.2, cover(prism) * 0.22)
    canvas.lights.append(PointLight(at, 0.8 + radius * 2, hues[1], 1.1, ground + 1.3))
