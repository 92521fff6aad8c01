"""Pictures. Only raster formats are accepted, so that no upload can carry a script."""

import hashlib
import io
import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from PIL import ExifTags, Image

from tabard_protocol.refusals import Refusal

MOST_MEGAPIXELS = 250
LONGEST_SIDE = 65_535
MOST_SCANS = 100

_SCAN = re.compile(rb"\xff\xda\x00(?:\x08\x01|\x0a\x02|\x0c\x03|\x0e\x04)")
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "gif": rb"GIF8[79]a",
}
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_QUARTER_TURNS = {_TURNS[orientation] for orientation in (5, 6, 7, 8)}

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


def read_picture(data: bytes, megapixels: int = MOST_MEGAPIXELS) -> Picture:
    if not data:
        raise Refusal("file_empty")
    ext = extension(data)
    if ext is None:
        raise Refusal("picture_unrecognised")
    # Each scan is a pass over every pixel, and may take only a few bytes.
    if ext == "jpg" and any(islice(_SCAN.finditer(data), MOST_SCANS, None)):
        raise Refusal("picture_damaged")
    try:
        with open_picture(io.BytesIO(data), megapixels) as image:
            width, height = upright_size(image)
            # Only decoding it all shows that the file is whole; a JPEG can do so at 1/8 scale.
            image.draft(None, (1, 1))
            image.load()
    except Refusal:
        raise
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        raise Refusal("picture_damaged") from None
    return Picture(data, f"{hashlib.sha256(data).hexdigest()}.{ext}", width, height)


def open_picture(file: Path | IO[bytes], megapixels: int = MOST_MEGAPIXELS) -> Image.Image:
    """Checked at each opening, since a picture that came in an archive was never uploaded."""
    with ExitStack() as stack:
        image = stack.enter_context(Image.open(file, formats=("PNG", "JPEG", "WEBP", "GIF")))
        if image.width * image.height > megapixels * 1_000_000:
            raise Refusal("picture_too_large", limit=megapixels)
        if max(image.size) > LONGEST_SIDE:
            raise Refusal("picture_too_long", limit=LONGEST_SIDE)
        stack.pop_all()
    return image


def upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if turn_of(image) in _QUARTER_TURNS else image.size


def turn_of(image: Image.Image) -> Image.Transpose | None:
    """Browsers ignore metadata that they cannot read, and so do we."""
    with suppress(Exception):
        # A PNG's own method would decode every pixel, to look for metadata behind them.
        return _TURNS.get(Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1))
    return None
