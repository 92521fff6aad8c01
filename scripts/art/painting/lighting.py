"""Turn a canvas's colours and heights into a lit picture."""

import math

import numpy as np
from PIL import Image

from scripts.art.painting.canvas import Canvas, PointLight
from scripts.art.painting.pixel_arrays import PIXELS_PER_CELL, Field, blur, ramp, rgb, shade

Tint = tuple[float, float, float]

SUNWARD = (-0.52, -0.52, 0.68)
SHADOW_SLOPE = 0.85


def render_lit(canvas: Canvas, sky: Tint, sun: Tint) -> Image.Image:
    """Light the canvas by the sky, the sun and its point lights, and return the picture."""
    normal = _normals(canvas.height)
    openness = _openness(canvas.height)
    facing = np.clip(normal @ np.array(SUNWARD, np.float32), 0, 1) / SUNWARD[2]
    light = shade(np.array(sky, np.float32), openness * (0.6 + 0.4 * facing))
    light += shade(np.array(sun, np.float32), facing * _sunlit(canvas.height) * openness**0.5)
    for source in canvas.lights:
        _add_point_light(canvas, source, normal, openness, light)
    scene = np.clip(canvas.colour, 0, 1) ** 2.2 * light + canvas.glow
    for channel in range(3):
        glow = canvas.glow[..., channel]
        scene[..., channel] += blur(glow, 0.05) * 0.35 + blur(glow, 0.25) * 0.45
    # The eye loses colour in the half-light, and keeps it near a flame.
    dimness = 0.1 * ramp(light[..., :1], 1.2, 0.3)
    scene += (scene.mean(-1, keepdims=True) * (0.8, 1, 1.3) - scene) * dimness
    whole = canvas.whole()
    from_centre = np.hypot(whole.u / canvas.columns - 0.5, whole.v / canvas.rows - 0.5)
    scene = shade(scene, 1 - 0.4 * ramp(from_centre, 0.36, 0.75))
    return tone_map(scene)


def tone_map(scene: Field) -> Image.Image:
    """Turn amounts of light, which have no upper limit, into a picture."""
    encoded = (1 - np.exp(-1.5 * np.maximum(scene, 0))) ** (1 / 2.2)
    return Image.fromarray((encoded * 255).round().astype(np.uint8))


def _normals(height: Field) -> Field:
    dy, dx = np.gradient(height * PIXELS_PER_CELL)
    # A cliff is one pixel wide from above; at its true slope it would be a jagged line.
    ease = 1 / (1 + (np.hypot(dx, dy) / 3) ** 2)
    normal = np.stack([-dx * ease, -dy * ease, np.ones_like(dx)], -1)
    unit: Field = normal / np.linalg.norm(normal, axis=-1, keepdims=True)
    return unit


def _openness(height: Field) -> Field:
    """Compute ambient occlusion: a pixel lower than its surroundings sees less sky."""
    sunk = sum(
        np.clip(blur(height, cells) - height, 0, limit) * weight
        for cells, limit, weight in ((0.04, 0.12, 3.0), (0.14, 0.3, 1.3), (0.45, 0.6, 0.6))
    )
    openness: Field = np.exp(-np.asarray(sunk))
    return openness


def _sunlit(height: Field) -> Field:
    ceiling = height.copy()
    drop = SHADOW_SLOPE * math.sqrt(2) / PIXELS_PER_CELL
    for row in range(1, len(height)):
        ceiling[row, 1:] = np.maximum(height[row, 1:], ceiling[row - 1, :-1] - drop)
    depth = ceiling - height
    crisp, soft = ramp(depth, 0, 0.07), ramp(depth, 0.05, 0.4)
    sunlit: Field = 1 - 0.55 * blur(crisp, 0.015) - 0.45 * blur(soft, 0.05)
    return sunlit


def _add_point_light(
    canvas: Canvas, source: PointLight, normal: Field, openness: Field, light: Field
) -> None:
    p = canvas.patch(source.at, source.reach)
    distance = p.disc(0)
    # Along each ray from the light, a pixel is hidden by any steeper sight line before it.
    rays, steps = 1080, int(source.reach * PIXELS_PER_CELL / 2)
    angles = np.arange(rays)[:, None] * math.tau / rays
    radii = (np.arange(steps) + 1) * 2 / PIXELS_PER_CELL
    rows = ((source.at[1] + radii * np.sin(angles)) * PIXELS_PER_CELL).astype(int)
    columns = ((source.at[0] + radii * np.cos(angles)) * PIXELS_PER_CELL).astype(int)
    ground = canvas.height[rows.clip(0, canvas.shape[0] - 1), columns.clip(0, canvas.shape[1] - 1)]
    horizon = np.maximum.accumulate((ground - source.height) / radii, axis=1)
    ray = (np.arctan2(p.v, p.u) * rays / math.tau).round().astype(int) % rays
    step = (distance * PIXELS_PER_CELL / 2 - 2).astype(int).clip(0, steps - 1)
    seen = blur(ramp(horizon[ray, step] * distance + source.height - p.height, 0.3, 0.03), 0.035)
    seen *= 1 - 0.9 * ramp(p.height, source.height - 0.1, source.height + 0.2)
    # Lit as if from higher up, or the floor would be dark a step away from the flame.
    rise = np.full_like(distance, source.height + 0.6)
    toward = np.stack([-p.u, -p.v, rise], -1) / np.hypot(distance, rise)[..., None]
    facing = np.clip((normal[p.window] * toward).sum(-1), 0, 1)
    falloff = ramp(distance, source.reach, 0) / (1 + (distance / source.reach * 3.2) ** 2)
    amount = source.power * falloff * facing * seen * openness[p.window] ** 0.6
    light[p.window] += shade(rgb(source.colour) ** 2.2, amount)
