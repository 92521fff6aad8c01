"""Reads and checks pictures. Only raster formats are accepted, so no upload can carry a script."""

import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from PIL import (
    AvifImagePlugin,
    ExifTags,
    GifImagePlugin,
    Image,
    ImageSequence,
    JpegImagePlugin,
    PngImagePlugin,
    WebPImagePlugin,
)

from tabard.formats.picture_metadata import strip_picture
from tabard.formats.upload_names import content_name
from tabard_protocol.refusals import Refusal

MAX_MEGAPIXELS = 250
MAX_SIDE_PIXELS = 65_535
MAX_JPEG_SCANS = 100

_SCAN = re.compile(rb"\xff\xda\x00(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
_EXTENSIONS = {
    PngImagePlugin.PngImageFile.format: "png",
    JpegImagePlugin.JpegImageFile.format: "jpg",
    WebPImagePlugin.WebPImageFile.format: "webp",
    GifImagePlugin.GifImageFile.format: "gif",
    AvifImagePlugin.AvifImageFile.format: "avif",
}
"""The accepted formats, by Pillow's name. Importing a plugin is what registers it."""
_MAX_WEBP_SIDE = 16_383
_EXIF_TRANSPOSES = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_QUARTER_TURNS = {_EXIF_TRANSPOSES[orientation] for orientation in (5, 6, 7, 8)}

# Pillow's own limit would warn about maps that people really use; ours is checked below.
Image.MAX_IMAGE_PIXELS = None
# This also bounds a colour profile, and some pass the default of 1 MB.
PngImagePlugin.MAX_TEXT_CHUNK = 16_000_000


@dataclass(frozen=True, slots=True)
class PictureFile:
    """A picture without its metadata, with its name and its upright size in pixels."""

    data: bytes
    name: str
    """The hash of the content, and the extension of its real format."""
    width: int
    height: int
    original: bytes = field(default=b"", compare=False, repr=False)
    """The file that it was read from, if that held more."""


def extension(data: bytes) -> str | None:
    """Return the extension of the format that Pillow sees in a file's start, damaged or not."""
    for format, suffix in _EXTENSIONS.items():
        _, accepts = Image.OPEN[format]
        if accepts and accepts(data[:16]):
            return suffix
    return None


def read_picture(data: bytes, megapixels: int = MAX_MEGAPIXELS) -> PictureFile:
    """Return the picture that a file holds, as a browser shows it, without its metadata."""
    if not data:
        raise Refusal("file_empty")
    if (ext := extension(data)) is None:
        raise Refusal("picture_unrecognised")
    with _refuse_errors_as_damage():
        # An AVIF's metadata is woven into its boxes, and other tabletops would not read its export.
        stripped = _reencode(data, None, megapixels) if ext == "avif" else strip_picture(data, ext)
        # Each scan is a pass over every pixel, and may take only a few bytes.
        if ext == "jpg" and any(islice(_SCAN.finditer(stripped), MAX_JPEG_SCANS, None)):
            raise Refusal("picture_damaged")
        with open_picture(io.BytesIO(stripped), megapixels) as image:
            width, height = upright_size(image)
            # Only decoding it all shows that the file is whole; a JPEG can do so at 1/8 scale.
            image.draft(None, (1, 1))
            image.load()
    name = content_name(stripped, extension(stripped) or "")
    return PictureFile(stripped, name, width, height, b"" if stripped == data else data)


def strip_stored_picture(data: bytes) -> bytes:
    """Remove the metadata of a picture that was stored with it.

    Its scenes and tiles follow an orientation that browsers may ignore. Its pixels are then turned.
    """
    with _refuse_errors_as_damage():
        stripped = strip_picture(data, extension(data) or "")
        with open_picture(io.BytesIO(data)) as before, open_picture(io.BytesIO(stripped)) as after:
            if orientation_transpose(before) == orientation_transpose(after):
                return stripped
            return _reencode(data, before.format, MAX_MEGAPIXELS)


def open_picture(file: Path | IO[bytes], megapixels: int = MAX_MEGAPIXELS) -> Image.Image:
    """Open a picture, and refuse one that is too large.

    This is checked at each opening, since a picture that came in an archive was never uploaded.
    """
    with ExitStack() as stack:
        image = stack.enter_context(Image.open(file, formats=list(_EXTENSIONS)))
        if image.width * image.height > megapixels * 1_000_000:
            raise Refusal("picture_too_large", limit=megapixels)
        if max(image.size) > MAX_SIDE_PIXELS:
            raise Refusal("picture_too_long", limit=MAX_SIDE_PIXELS)
        stack.pop_all()
    return image


def upright_size(image: Image.Image) -> tuple[int, int]:
    return (
        (image.height, image.width)
        if orientation_transpose(image) in _QUARTER_TURNS
        else image.size
    )


def orientation_transpose(image: Image.Image) -> Image.Transpose | None:
    """Return the turn that the EXIF orientation asks for, if any.

    Browsers ignore metadata that they cannot read, and so do we.
    """
    with suppress(Exception):
        # A PNG's own method would decode every pixel, to look for metadata behind them.
        return _EXIF_TRANSPOSES.get(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))
    return None


def _reencode(data: bytes, format: str | None, megapixels: int) -> bytes:
    """Encode a picture again, upright. With no format, it becomes a WebP unless too long."""
    frames, durations, file = list[Image.Image](), list[int](), io.BytesIO()
    with open_picture(io.BytesIO(data), megapixels) as image:
        format = format or ("WEBP" if max(image.size) <= _MAX_WEBP_SIDE else "PNG")
        turn, profile = orientation_transpose(image), image.info.get("icc_profile")
        animated = format in ("WEBP", "PNG") and getattr(image, "is_animated", False)
        for frame in ImageSequence.Iterator(image) if animated else [image]:
            if (len(frames) + 1) * frame.width * frame.height > megapixels * 1_000_000:
                raise Refusal("picture_too_large", limit=megapixels)
            frames.append(frame.copy() if turn is None else frame.transpose(turn))
            durations.append(frame.info.get("duration", 0))
    frames[0].info.pop("exif", None)
    animation = {"save_all": True, "append_images": frames[1:], "duration": durations}
    options = {"icc_profile": profile, "quality": 95, "method": 2} | (animation if animated else {})
    frames[0].save(file, format, **options)
    return strip_picture(file.getvalue(), extension(file.getvalue()) or "")


@contextmanager
def _refuse_errors_as_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise Refusal("picture_damaged") from None
