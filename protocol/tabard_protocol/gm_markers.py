"""The `[gm]` markers of a GM-only passage, and their refusal wherever they would hide nothing."""

import re
from functools import cache

from pydantic import BaseModel

from tabard_protocol.model import HANDLES_MARKERS
from tabard_protocol.refusals import Refusal

_INVISIBLE_CHARACTERS = r"\s\\\x00-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff"
_GAP = rf"[{_INVISIBLE_CHARACTERS}]*"
GM_MARKER = re.compile(
    rf"\\?[\[\uff3b]{_GAP}(?:(/){_GAP})?(?:g{_GAP}m|m{_GAP}j){_GAP}[\]\uff3d]", re.IGNORECASE
)
"""Matches `[gm]` or `[/gm]`, however it is typed. Its group is the slash of a closing marker."""

_EXCERPT_LENGTH = 30
_TEXTLESS_TYPES = frozenset({int, float, bool, type(None)})


def refuse_markers(value: object) -> None:
    """Refuse a marker in any text that `value` holds, at any depth, keys included."""
    if isinstance(value, str):
        if marker := GM_MARKER.search(value):
            near = value[max(marker.start() - _EXCERPT_LENGTH, 0) : marker.end() + _EXCERPT_LENGTH]
            raise Refusal("passage_misplaced", marker=marker[0], near=near)
        return
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = [*value]
    elif isinstance(value, BaseModel):
        exempt = exempt_fields(type(value))
        parts = [part for name, part in vars(value).items() if name not in exempt]
    else:
        return
    for part in parts:
        if type(part) not in _TEXTLESS_TYPES:
            refuse_markers(part)


@cache
def exempt_fields(model: type[BaseModel]) -> frozenset[str]:
    """Return the names of a model's fields that are annotated with `HANDLES_MARKERS`."""
    fields = model.model_fields.items()
    return frozenset(name for name, field in fields if HANDLES_MARKERS in field.metadata)
