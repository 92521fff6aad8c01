"""Pictures. Only raster formats are accepted, so that no upload can carry a script."""

import hashlib
import io
import re
from contextlib import suppress
from dataclasses import dataclass

from PIL import ExifTags, Image

from tabard_protocol.refusals import Refusal

MOST_MEGAPIXELS = 250

_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "gif": rb"GIF8[79]a",
}
_QUARTER_TURNS = {5, 6, 7, 8}

# Pillow's own limit would warn about maps that people really use; ours is checked below.
Image.MAX_IMAGE_PIXELS = None


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    name: str
    """The hash of the content, and the extension of its real format."""
    width: int
    height: int


def extension(data: bytes) -> str | None:
    return next((ext for ext, start in _SIGNATURES.items() if re.match(start, data, re.S)), None)


def read_picture(data: bytes) -> Picture:
    if not data:
        raise Refusal("file_empty")
    ext = extension(data)
    if ext is None:
        raise Refusal("picture_unrecognised")
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            width, height = image.size
            if width * height > MOST_MEGAPIXELS * 1_000_000:
                raise Refusal("picture_too_large", limit=MOST_MEGAPIXELS)
            # Only decoding it all shows that the file is whole; a JPEG can do so at 1/8 scale.
            image.draft(None, (1, 1))
            image.load()
            if _is_turned(image):
                width, height = height, width
    except Refusal:
        raise
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise Refusal("picture_damaged") from None
    return Picture(data, f"{hashlib.sha256(data).hexdigest()}.{ext}", width, height)


def _is_turned(image: Image.Image) -> bool:
    """Browsers ignore metadata that they cannot read, and so do we."""
    with suppress(Exception):
        return image.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS
    return False
