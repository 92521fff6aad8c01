"""A chapter as a document, for one audience."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Literal, NamedTuple

from tabard.history.reader import HistoryReader
from tabard.recaps.html_page import render_html
from tabard.recaps.markdown import render_markdown
from tabard.recaps.message_text import MessageFormatter
from tabard.recaps.story import build_story
from tabard_protocol.model import Language

RecapFormat = Literal["md", "html"]

_MAX_STEM_LENGTH = 60
"""In characters, of up to four bytes each: a file's name is at most 255 bytes long."""


class Recap(NamedTuple):
    text: str
    filename: str


@dataclass(frozen=True, slots=True)
class RecapOptions:
    chapter: int | None
    """Its number. None is the last."""
    format: RecapFormat
    language: Language
    zone: tzinfo | None = None


def build_recap(
    chronicle: HistoryReader, world: str, order: RecapOptions, picture: Callable[[str], Path | None]
) -> Recap:
    narrator = MessageFormatter(chronicle.system, order.language, order.zone)
    told = build_story(chronicle, narrator, world, order.chapter)
    text = (
        render_markdown(told)
        if order.format == "md"
        else render_html(told, order.language, picture)
    )
    stem = "-".join(re.findall(r"\w+", f"{told.world[: _MAX_STEM_LENGTH // 2]} {told.title}"))
    return Recap(text, f"{stem[:_MAX_STEM_LENGTH]}.{order.format}")
