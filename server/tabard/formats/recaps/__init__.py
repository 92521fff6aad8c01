"""A chapter as a document, for one audience."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Literal, NamedTuple

from tabard.formats.recaps.markdown import markdown
from tabard.formats.recaps.page import page
from tabard.formats.recaps.speech import Narrator
from tabard.formats.recaps.story import story
from tabard.referee.chronicles import Chronicle
from tabard_protocol.model import Language

Format = Literal["md", "html"]

_LONGEST_STEM = 60
"""In characters, of up to four bytes each: a file's name is at most 255 bytes long."""


class Recap(NamedTuple):
    text: str
    filename: str


@dataclass(frozen=True, slots=True)
class Order:
    chapter: int | None
    """Its number. None is the last."""
    format: Format
    language: Language
    zone: tzinfo | None = None


def recap(
    chronicle: Chronicle, world: str, order: Order, picture: Callable[[str], Path | None]
) -> Recap:
    narrator = Narrator(chronicle.system, order.language, order.zone)
    told = story(chronicle, narrator, world, order.chapter)
    text = markdown(told) if order.format == "md" else page(told, order.language, picture)
    stem = "-".join(re.findall(r"\w+", f"{told.world[: _LONGEST_STEM // 2]} {told.title}"))
    return Recap(text, f"{stem[:_LONGEST_STEM]}.{order.format}")
