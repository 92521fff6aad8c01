"""Removes a picture's metadata without touching its pixels.

Pillow can only save a picture by encoding it again, which blurs a JPEG and takes minutes on a large
map. So each format's blocks are filtered here, and only those that decide its look are kept.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress

from PIL import ExifTags, Image

_Chunks = Iterator[bytes | memoryview]

_EXIF = b"Exif\0\0"
_PNG_PIXELS = {b"IHDR", b"PLTE", b"IDAT", b"acTL", b"fcTL", b"fdAT"}
_PNG_COLOUR = {b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"sBIT", b"cICP", b"mDCV", b"cLLI"}
_JPEG_MARKER = re.compile(rb"\xff([^\x00\x01\xd0-\xd8\xff])")
"""Any JPEG marker but those that have no length and may stand within a scan."""
_SCAN, _END, _APP0, _APP1, _APP2, _APP14 = 0xDA, 0xD9, 0xE0, 0xE1, 0xE2, 0xEE
_WEBP_FRAME = {b"VP8 ", b"VP8L", b"ALPH"}
_WEBP_FILE = _WEBP_FRAME | {b"VP8X", b"ICCP", b"ANIM", b"ANMF"}
_WEBP_METADATA_FLAGS = 0x0C
_GIF_EXTENSION = re.compile(rb"!\xf9|!\xff\x0b(NETSCAPE2\.0|ANIMEXTS1\.0|ICCRGBG1012)")
"""A frame's timing and transparency, looping, and the colour profile."""


def strip_picture(data: bytes, extension: str) -> bytes:
    """Return the picture with only its pixels, its colour profile and the orientation that browsers
    use.

    A file that has nothing else comes back unchanged. Damage is left for a decoder to find.
    """
    return b"".join(_FILTERS[extension](memoryview(data)))


def _orientation_only_exif(exif: bytes | memoryview) -> bytes | None:
    """Reduce EXIF data to its orientation. Return None if that turns nothing."""
    # Browsers ignore metadata that they cannot read, and so do we.
    with suppress(Exception):
        read, kept = Image.Exif(), Image.Exif()
        read.load(bytes(exif))
        if (orientation := read.get(ExifTags.Base.Orientation, 1)) in range(2, 9):
            kept[ExifTags.Base.Orientation] = int(orientation)
            return kept.tobytes()
    return None


def _strip_png(data: memoryview) -> _Chunks:
    yield data[:8]
    start, turnable = 8, True
    while start + 8 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, start)
        chunk, start = data[start : start + size + 12], start + size + 12
        if kind == b"IEND":
            yield _png_chunk(kind, b"")
            return
        if kind in _PNG_PIXELS:
            turnable &= kind != b"IDAT"
            yield chunk
        elif kind in _PNG_COLOUR and _has_valid_checksum(chunk):
            yield chunk
        elif kind == b"eXIf" and turnable and _has_valid_checksum(chunk):
            turnable = False
            if exif := _orientation_only_exif(chunk[8:-4]):
                yield _png_chunk(kind, exif.removeprefix(_EXIF))


def _png_chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def _has_valid_checksum(chunk: memoryview) -> bool:
    return zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])


def _strip_jpeg(data: memoryview) -> _Chunks:
    """Filter a JPEG up to its first picture's end.

    Phones put thumbnails, depth maps and videos after it.
    """
    yield data[:2]
    marker, turnable = _JPEG_MARKER.search(data, 2), True
    while marker and (kind := marker[1][0]) != _END:
        end = marker.end() + max(2, int.from_bytes(data[marker.end() : marker.end() + 2]))
        start, body = marker.start(), bytes(data[marker.end() + 2 : end])
        marker = _JPEG_MARKER.search(data, end)
        if kind == _SCAN:
            yield data[start : marker.start() if marker else len(data)]
        elif 0xC0 <= kind < _APP0 or (kind == _APP2 and body[:12] == b"ICC_PROFILE\0"):
            yield data[start:end]
        elif kind == _APP0 and body[:5] == b"JFIF\0":
            # The last two bytes are the size of a thumbnail.
            yield _jpeg_segment(kind, body[:12] + b"\0\0")
        elif kind == _APP14 and body[:5] == b"Adobe":
            yield _jpeg_segment(kind, body[:12])
        elif kind == _APP1 and turnable and body[:6] == _EXIF:
            turnable = False
            if exif := _orientation_only_exif(body):
                yield _jpeg_segment(kind, exif)
    if marker:
        yield marker[0]


def _jpeg_segment(kind: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, kind, len(body) + 2) + body


def _strip_webp(data: memoryview) -> _Chunks:
    """Filter a WebP. Its orientation goes too, since Chromium and Firefox ignore it."""
    (size,) = struct.unpack_from("<I", data, 4)
    chunks = list(_webp_chunks(data[12 : size + 8], _WEBP_FILE))
    yield b"RIFF" + struct.pack("<I", 4 + sum(map(len, chunks))) + b"WEBP"
    yield from chunks


def _webp_chunks(data: memoryview, kept: set[bytes]) -> _Chunks:
    start = 0
    while start + 8 < len(data):
        kind, size = struct.unpack_from("<4sI", data, start)
        end = start + 8 + size + size % 2
        chunk, start = data[start:end], end
        if kind not in kept:
            continue
        if kind == b"VP8X":
            yield bytes([*chunk[:8], *(flags & ~_WEBP_METADATA_FLAGS for flags in chunk[8:9])])
            yield chunk[9:]
        elif kind == b"ANMF":
            frame = b"".join([chunk[8:24], *_webp_chunks(chunk[24:], _WEBP_FRAME)])
            yield kind + struct.pack("<I", len(frame)) + frame
        else:
            yield chunk


def _strip_gif(data: memoryview) -> _Chunks:
    def past_palette(end: int, flags_at: int) -> int:
        flags = int.from_bytes(data[flags_at : flags_at + 1])
        return end + (6 << (flags & 7) if flags & 0x80 else 0)

    def past_blocks(end: int) -> int:
        while end < len(data) and data[end]:
            end += data[end] + 1
        return end + 1

    start = past_palette(13, 10)
    yield data[:start]
    while (kind := bytes(data[start : start + 1])) in (b",", b"!", b"\0"):
        if kind == b",":
            end = past_blocks(past_palette(start + 10, start + 9) + 1)
        else:
            end = past_blocks(start + 2) if kind == b"!" else start + 1
        if kind == b"," or _GIF_EXTENSION.match(data, start):
            yield data[start:end]
        start = end
    if kind:
        yield b";"


_FILTERS: dict[str, Callable[[memoryview], _Chunks]] = {
    "png": _strip_png,
    "jpg": _strip_jpeg,
    "webp": _strip_webp,
    "gif": _strip_gif,
}
