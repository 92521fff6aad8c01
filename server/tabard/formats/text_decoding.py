"""The one place where the bytes of a user's file become text."""

import chardet

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
"""The encodings tried. With more single-byte ones, a few accents could not tell them apart."""
_MAX_EXAMINED_BYTES = 1_000_000

REPLACEMENT_CHARACTER = "\N{REPLACEMENT CHARACTER}"


def decode_text(data: bytes) -> str | None:
    """Decode a file, with `REPLACEMENT_CHARACTER` for stray bytes. Return None if it is binary."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=_MAX_EXAMINED_BYTES)
    return data.decode(found["encoding"], errors="replace") if found["encoding"] else None
