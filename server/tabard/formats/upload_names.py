"""The names of uploaded pictures and sounds: the SHA-256 of their bytes, and an extension."""

import hashlib
import re
from pathlib import Path

from tabard.table.sounds import SOUND_NAME_PATTERN


def content_name(data: bytes, extension: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()}.{extension}"


def name_extension(name: str) -> str:
    return name.partition(".")[2]


def matches_hash(name: str, data: bytes) -> bool:
    """Return whether a file's bytes have the hash that its name gives."""
    return name == content_name(data, name_extension(name))


def file_matches_hash(path: Path) -> bool:
    """Return whether a file on disk has the hash that its name gives. It is read in blocks."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == path.stem


def is_sound_name(name: str) -> bool:
    """Return whether an upload's name is that of a sound. Any other upload is a picture."""
    return re.fullmatch(SOUND_NAME_PATTERN, name) is not None
