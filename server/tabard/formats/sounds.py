"""Recognises sounds by their content, and removes their tags. Only browsers decode them."""

import hashlib
import re
from typing import NamedTuple

from tabard.formats.sound_metadata import leading_tags_end, strip_sound
from tabard_protocol.refusals import Refusal

MAX_SOUND_MB = 100

_SNIFFED_BYTES = 1 << 16
_SIGNATURES = {
    # Layer III alone: the mark of a UTF-16 text would pass for a frame of layer I.
    "mp3": rb"\0*\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "ogg": rb"OggS.{0,4096}?(\x01vorbis|OpusHead|\x7fFLAC)",
    "wav": rb"RIFF....WAVE",
    "flac": rb"fLaC",
    "m4a": rb"....ftyp(M4[AB] |mp4[12]|iso[m2-9]|dash)",
    "webm": rb"\x1a\x45\xdf\xa3.{0,64}?webm",
}
"""FFmpeg's probe cannot replace these. It takes a WAV cut within its header for no sound at all,
MP2 for MP3 and any Matroska for WebM, and a sound stored as it was sent must keep its name even if
FFmpeg cannot open it."""
MEDIA_TYPES = {f".{ext}": f"audio/{ext}" for ext in _SIGNATURES} | {
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
}


class SoundFile(NamedTuple):
    """A sound without its tags, and the name under which it is stored."""

    name: str
    """The hash of the content, and the extension of its real format."""
    data: bytes


def content_name(data: bytes) -> str | None:
    return (ext := extension(data)) and f"{hashlib.sha256(data).hexdigest()}.{ext}"


def extension(data: bytes) -> str | None:
    start = leading_tags_end(data)
    head = data[start : start + _SNIFFED_BYTES]
    return next((ext for ext, sign in _SIGNATURES.items() if re.match(sign, head, re.DOTALL)), None)


def read_sound(data: bytes) -> SoundFile:
    """Return the sound that a file holds, and nothing else of it."""
    if not data:
        raise Refusal("file_empty")
    if (ext := extension(data)) is None:
        raise Refusal("sound_unrecognised")
    stripped = strip_sound(data, ext)
    if (name := content_name(stripped)) is None:
        raise Refusal("sound_damaged")
    return SoundFile(name, stripped)
