"""Sounds, told by their content. Only browsers decode them."""

import hashlib
import re
from typing import NamedTuple

from tabard_protocol.refusals import Refusal

LARGEST_SOUND_MB = 100

_HEAD = 1 << 16
_MOST_TAGS = 100
_SIGNATURES = {
    # Layer III alone: the mark of a UTF-16 text would pass for a frame of layer I.
    "mp3": rb"\0*\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "ogg": rb"OggS.{0,4096}?(\x01vorbis|OpusHead|\x7fFLAC)",
    "wav": rb"RIFF....WAVE",
    "flac": rb"fLaC",
    "m4a": rb"....ftyp(M4[AB] |mp4[12]|iso[m2-9]|dash)",
    "webm": rb"\x1a\x45\xdf\xa3.{0,64}?webm",
}
MEDIA_TYPES = {f".{ext}": f"audio/{ext}" for ext in _SIGNATURES} | {
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
}


class SoundFile(NamedTuple):
    name: str
    """The hash of the content, and the extension of its real format."""
    data: bytes


def name_of(data: bytes) -> str | None:
    head = _past_tags(data)
    found = (ext for ext, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL))
    return (ext := next(found, None)) and f"{hashlib.sha256(data).hexdigest()}.{ext}"


def read_sound(data: bytes) -> SoundFile:
    if not data:
        raise Refusal("file_empty")
    if (name := name_of(data)) is None:
        raise Refusal("sound_unrecognised")
    return SoundFile(name, data)


def _past_tags(data: bytes) -> bytes:
    """An ID3 tag gives its size in four bytes of seven bits, and may have a footer."""
    start = 0
    for _ in range(_MOST_TAGS):
        if len(header := data[start : start + 10]) < 10 or not header.startswith(b"ID3"):
            break
        size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(header[:5:-1]))
        start += size + (20 if header[5] & 0x10 else 10)
    return data[start : start + _HEAD]
