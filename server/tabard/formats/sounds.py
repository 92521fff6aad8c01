"""Reads an uploaded sound, and names it by its content. Only browsers decode it."""

from typing import NamedTuple

from tabard.formats.sound_metadata import probe_extension, strip_sound
from tabard.formats.upload_names import content_name
from tabard_protocol.refusals import Refusal

MAX_SOUND_MB = 100
MEDIA_TYPES = {
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".webm": "audio/webm",
}


class SoundFile(NamedTuple):
    """A sound without its tags, and the name under which it is stored."""

    name: str
    """The hash of the content, and the extension of its real format."""
    data: bytes


def read_sound(data: bytes) -> SoundFile:
    """Return the sound that a file holds, and nothing else of it."""
    if not data:
        raise Refusal("file_empty")
    # The format must be known before the copy, since it decides where the bytes are cut.
    extension = probe_extension(data)
    stripped = strip_sound(data, extension)
    return SoundFile(content_name(stripped, extension), stripped)
