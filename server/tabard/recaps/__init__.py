"""Writes the recap of a chapter, in Markdown or HTML, as one seat saw it."""

import re
from dataclasses import dataclass
from datetime import tzinfo
from typing import Literal, NamedTuple

from tabard.history.reader import HistoryReader
from tabard.recaps.html_page import render_html
from tabard.recaps.map_image import PictureFinder
from tabard.recaps.markdown import render_markdown
from tabard.recaps.message_text import MessageFormatter
from tabard.recaps.story import build_story
from tabard_protocol.model import Language

RecapFormat = Literal["md", "html"]

_MAX_STEM_LENGTH = 60
"""A count of characters, of up to four bytes each: a file's name is at most 255 bytes long."""


class Recap(NamedTuple):
    """A recap's text, and a name to save it under."""

    text: str
    filename: str


@dataclass(frozen=True, slots=True)
class RecapOptions:
    """Which chapter a recap tells, and in what format, language and time zone."""

    chapter: int | None
    """The chapter's number. None is the last."""
    format: RecapFormat
    language: Language
    zone: tzinfo | None = None


def build_recap(
    reader: HistoryReader, world: str, options: RecapOptions, picture: PictureFinder
) -> Recap:
    formatter = MessageFormatter(reader.system, options.language, options.zone)
    story = build_story(reader, formatter, world, options.chapter)
    text = (
        render_markdown(story)
        if options.format == "md"
        else render_html(story, options.language, picture)
    )
    stem = "-".join(re.findall(r"\w+", f"{story.world[: _MAX_STEM_LENGTH // 2]} {story.title}"))
    return Recap(text, f"{stem[:_MAX_STEM_LENGTH]}.{options.format}")
