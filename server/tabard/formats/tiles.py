"""Makes a picture's reduced copies: previews and, for a large one, tiles at halving scales.

It runs as a program of its own, `python -m tabard.formats.tiles PICTURE FOLDER [lossless]`:
decoding a large picture takes hundreds of megabytes and seconds of work, neither of which the table
should feel.
"""

import os
import secrets
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tabard.formats.pictures import open_picture, orientation_transpose, upright_size

TILE_PIXELS = 512
OVERLAP_PIXELS = 2
"""Pixels that a tile shares with each neighbour, so that no seam shows between them."""
PREVIEW_SIDES = 2048, 768
MAX_UNTILED_SIDE = 4096
"""A picture with a longer side is never sent whole to a map."""

_BACKGROUND_COLOUR = "#1b1f2a"
"""What the map shows under a picture. Tiles are opaque, to hide the preview that they cover."""


class TilePyramid(NamedTuple):
    """The previews and tiles that a picture of this size in pixels has."""

    width: int
    height: int

    @property
    def previews(self) -> list[int]:
        return [side for side in PREVIEW_SIDES if side < max(self)]

    @property
    def levels(self) -> int:
        """How many levels of tiles there are.

        Level n is the picture at 1/2^n. Past the last, the larger preview is as sharp.
        """
        if max(self) <= MAX_UNTILED_SIDE:
            return 0
        return ((max(self) - 1) // PREVIEW_SIDES[0]).bit_length()

    @property
    def lossless_levels(self) -> int:
        """How many levels its lossless tiles have. The last is a single tile."""
        return 1 + ((max(self) - 1) // TILE_PIXELS).bit_length()

    def span(self, level: int) -> tuple[int, int]:
        """Return how many columns and rows of tiles a level has."""
        return ceil(self.width / (TILE_PIXELS << level)), ceil(self.height / (TILE_PIXELS << level))

    def tiles(self, level: int) -> Iterator[tuple[int, int]]:
        columns, rows = self.span(level)
        return ((column, row) for row in range(rows) for column in range(columns))


def preview_name(side: int) -> str:
    return f"preview-{side}"


def tile_name(level: int, column: int, row: int) -> str:
    return f"{level}-{column}-{row}"


def is_written(path: Path) -> bool:
    """Return whether a copy exists and is not empty.

    Copies are not synced to disk, so a power cut may leave empty ones.
    """
    with suppress(FileNotFoundError):
        return path.stat().st_size > 0
    return False


def measure_picture(picture: Path) -> TilePyramid:
    with open_picture(picture) as image:
        return TilePyramid(*upright_size(image))


def cut_tiles(picture: Path, folder: Path) -> None:
    """Write the previews, then the tiles that are missing, the coarsest first."""
    pyramid = measure_picture(picture)
    preview = image = _decode(picture, PREVIEW_SIDES[0])
    for side in pyramid.previews:
        preview = _downscale(preview, side)
        _save(preview, folder / preview_name(side), "WEBP", quality=85, method=1)
    if not pyramid.levels:
        return
    # Only a JPEG comes at a reduced scale; any other picture is decoded once for both uses.
    image = flatten_alpha(image if image.size == pyramid else _decode(picture))
    _write_tiles(image, pyramid.levels, folder, "JPEG", quality=90, subsampling=0)


def cut_lossless(picture: Path, folder: Path) -> None:
    """Write the missing tiles that masked ones are made from.

    They are not compressed: a lossy codec would blend what a mask hides into the pixels beside it,
    and a lossless one takes longer than all the rest.
    """
    _write_tiles(_decode(picture), measure_picture(picture).lossless_levels, folder, "TIFF")


def _write_tiles(
    whole: Image.Image, levels: int, folder: Path, format: str, **options: int
) -> None:
    pyramid, scales = TilePyramid(*whole.size), [whole]
    while len(scales) < levels:
        scales.append(scales[-1].reduce(2))
    for level in reversed(range(levels)):
        image = scales.pop()
        for column, row in pyramid.tiles(level):
            if not is_written(path := folder / tile_name(level, column, row)):
                _save(_crop_tile(image, column, row), path, format, **options)


def _decode(picture: Path, longest: int | None = None) -> Image.Image:
    with picture.open("rb") as file:
        image = open_picture(file)
        turn = orientation_transpose(image)
        if longest and (scale := longest / max(image.size)) < 1:
            image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))
        image.load()
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    if turn is not None:
        image = image.transpose(turn)
    image.info = {"icc_profile": profile} if profile else {}
    return image


def _downscale(image: Image.Image, longest: int) -> Image.Image:
    width, height = (max(1, round(side * longest / max(image.size))) for side in image.size)
    return image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)


def flatten_alpha(image: Image.Image) -> Image.Image:
    """Return an RGB or RGBA picture as it looks over the map's background."""
    if image.mode == "RGB":
        return image
    background = Image.new("RGB", image.size, _BACKGROUND_COLOUR)
    background.paste(image, mask=image)
    background.info = image.info
    return background


def _crop_tile(image: Image.Image, column: int, row: int) -> Image.Image:
    left, top = column * TILE_PIXELS, row * TILE_PIXELS
    right, bottom = (
        min(left + TILE_PIXELS + OVERLAP_PIXELS, image.width),
        min(top + TILE_PIXELS + OVERLAP_PIXELS, image.height),
    )
    return image.crop((max(left - OVERLAP_PIXELS, 0), max(top - OVERLAP_PIXELS, 0), right, bottom))


def _save(image: Image.Image, path: Path, format: str, **options: int) -> None:
    partial = path.with_suffix(f".{secrets.token_hex(8)}")
    image.save(partial, format, icc_profile=image.info.get("icc_profile"), **options)
    partial.replace(path)


def _main(picture: Path, folder: Path, *, lossless: bool) -> None:
    def exit_when_stdin_closes() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=exit_when_stdin_closes, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    try:
        (cut_lossless if lossless else cut_tiles)(picture, folder)
    finally:
        if not picture.exists():
            shutil.rmtree(folder.parent if lossless else folder, ignore_errors=True)


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:3]), lossless=sys.argv[3:] == ["lossless"])
