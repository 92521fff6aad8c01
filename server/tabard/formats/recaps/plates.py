"""A scene's picture for a page: reduced, and black wherever its readers have not looked."""

import base64
import io
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from tabard.formats.pictures import open_picture
from tabard.formats.recaps.glimpses import Ground
from tabard_protocol.sight import Shape

_LARGEST = (1200, 900)
_FINEST_SOURCE = (4096, 4096)
_UNSEEN = "#090a10"


class Box(NamedTuple):
    """In cells."""

    left: float
    top: float
    width: float
    height: float


class Plate(NamedTuple):
    source: str
    """A data URL."""
    width: int
    height: int


def around(points: Iterable[tuple[float, float]], ground: Ground, least: float) -> Box:
    """With a margin, and as far as the scene allows, wider than `least` cells and than tall."""

    def span(values: tuple[float, ...], least: float, whole: float) -> tuple[float, float]:
        size = min(max(max(values) - min(values) + 4, least), whole)
        return min(max((min(values) + max(values) - size) / 2, 0), whole - size), size

    across, down = zip(*points, strict=True)
    top, height = span(down, least / 2, ground.height)
    left, width = span(across, max(least, 1.5 * height), ground.width)
    return Box(left, top, width, height)


def known_part(ground: Ground) -> Box | None:
    if ground.known is None:
        return Box(0, 0, ground.width, ground.height)
    corners = [corner for outer, *_ in ground.known for corner in _corners(outer)]
    return around(corners, ground, least=12) if corners else None


@lru_cache(maxsize=16)
def plate(path: Path, ground: Ground, box: Box) -> Plate | None:
    """None if it cannot be read: the story is worth having without it."""
    reduced = io.BytesIO()
    try:
        with open_picture(path) as image:
            image.thumbnail(_FINEST_SOURCE)
            whole = ImageOps.exif_transpose(image)
        x, y = whole.width / ground.width, whole.height / ground.height
        left, top = box.left * x, box.top * y
        part = whole.crop((left, top, left + box.width * x, top + box.height * y)).convert("RGBA")
        part.thumbnail(_LARGEST)
        part.paste(_UNSEEN, mask=_unseen(ground, box, part.size))
        part.save(reduced, "WEBP", quality=72)
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        return None
    encoded = base64.b64encode(reduced.getvalue()).decode()
    return Plate(f"data:image/webp;base64,{encoded}", *part.size)


def _unseen(ground: Ground, box: Box, size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size, 0 if ground.known is None else 255)
    x, y = size[0] / box.width, size[1] / box.height

    def fill(shape: Shape, shade: int) -> None:
        for polygon in shape:
            stencil = Image.new("1", size)
            for place, ring in enumerate(polygon):
                corners = [((a - box.left) * x, (b - box.top) * y) for a, b in _corners(ring)]
                ImageDraw.Draw(stencil).polygon(corners, fill=int(place == 0))
            mask.paste(shade, mask=stencil)

    fill(ground.known or (), 0)
    fill(ground.veil, 255)
    return mask


def _corners(ring: tuple[float, ...]) -> Iterable[tuple[float, float]]:
    return zip(ring[::2], ring[1::2], strict=True)
