"""Makes the header with which a response is saved as a file."""

import re
from urllib.parse import quote

_UNSAFE_CHARACTERS = re.compile(r'[\x00-\x1f\x7f/\\<>:"|?*\u202a-\u202e\u2066-\u2069]')
"""What makes a path, what Windows forbids, and what would show the name's end reversed."""
_MAX_STEM_BYTES = 240
"""Leaves room for the suffix, within the 255 bytes of a file's name."""


def attachment_headers(filename: str) -> dict[str, str]:
    """Name a download safely. Browsers do so themselves, but a bot may use the name as it comes."""
    stem, _, suffix = _UNSAFE_CHARACTERS.sub("_", filename).rpartition(".")
    stem = stem.strip(". ").encode()[:_MAX_STEM_BYTES].decode(errors="ignore") or "_"
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem}.{suffix}')}"}
