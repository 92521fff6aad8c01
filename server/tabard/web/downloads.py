"""The header that has an answer saved as a file."""

import re
from urllib.parse import quote

_UNSAFE_CHARACTERS = re.compile(r'[\x00-\x1f\x7f/\\<>:"|?*\u202a-\u202e\u2066-\u2069]')
"""What makes a path, what Windows forbids, and what would show the name's end reversed."""
_MAX_STEM_BYTES = 240
"""In bytes. With its suffix, a file's name has at most 255."""


def attachment_headers(filename: str) -> dict[str, str]:
    """Browsers make a name safe themselves, but a bot may write it as it comes."""
    stem, _, suffix = _UNSAFE_CHARACTERS.sub("_", filename).rpartition(".")
    stem = stem.strip(". ").encode()[:_MAX_STEM_BYTES].decode(errors="ignore") or "_"
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem}.{suffix}')}"}
