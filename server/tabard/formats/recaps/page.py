"""A story as one HTML page, which runs no script and asks for nothing else."""

import base64
import io
from collections.abc import Callable
from functools import lru_cache
from html import escape
from importlib.resources import files
from pathlib import Path

from PIL import ImageOps

from tabard.formats.pictures import open_picture
from tabard.formats.recaps.speech import Line, Spans, Style
from tabard.formats.recaps.story import Bookmark, Place, Round, Speech, Story
from tabard_protocol.model import Language

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

_LARGEST_PICTURE = (1200, 900)
_VOICES = 6
"""How many colours the style sheet has for names."""
_TAGS: dict[Style, str] = {"strong": "b", "total": "b", "emote": "i", "dropped": "s"}


def page(story: Story, language: Language, picture: Callable[[str], Path | None]) -> str:
    parts, shown, level = [], set[str](), 2
    for passage in story.passages:
        match passage:
            case Place(name=name, picture=file):
                parts.append(f"<h2>{escape(name)}</h2>")
                level = 3
                if file and file not in shown and (path := picture(file)):
                    shown.add(file)
                    parts.append(_picture(path))
            case Round(name):
                parts.append(f'<h{level} class="round">{escape(name)}</h{level}>')
            case Bookmark(name):
                parts.append(f'<p class="bookmark">{escape(name)}</p>')
            case Speech():
                parts.append(_speech(passage))
    byline = "".join(f"<p>{escape(one)}</p>" for one in story.byline)
    body = "\n".join(parts) or f'<p class="nothing">{escape(story.nothing)}</p>'
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(story.world)} · {escape(story.title)}</title>
<style>
{(files(__package__) / "page.css").read_text("utf-8")}</style>
</head>
<body>
<header><p class="world">{escape(story.world)}</p><h1>{escape(story.title)}</h1>{byline}</header>
<main>
{body}
</main>
</body>
</html>
"""


@lru_cache(maxsize=16)
def _picture(path: Path) -> str:
    """Nothing if it cannot be read: the story is worth having without it."""
    reduced = io.BytesIO()
    try:
        with open_picture(path) as image:
            image.thumbnail(_LARGEST_PICTURE)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        upright.save(reduced, "WEBP", quality=72)
    except Exception:  # Each of Pillow's decoders fails in its own ways.
        return ""
    source = f"data:image/webp;base64,{base64.b64encode(reduced.getvalue()).decode()}"
    return f'<img alt="" width="{upright.width}" height="{upright.height}" src="{source}">'


def _speech(speech: Speech) -> str:
    looks = {"card": speech.card, "secret": speech.secret, "critical": speech.critical}
    classes = " ".join([f"v{speech.voice % _VOICES}", *(key for key, on in looks.items() if on)])
    who = f'<b class="who">{escape(speech.who)}</b> ' if speech.who else ""
    notes = f" <mark>★ {escape(speech.critical)}</mark>" if speech.critical else ""
    notes += "".join(f" <small>{escape(note)}</small>" for note in speech.notes)
    first, *rest = speech.lines
    said = _spans(first.spans)
    said = f"<del>{said}</del>" if speech.undone else said
    opening = f"{who}{said}{notes}" if speech.card else f"{who}{notes} {said}"
    lines = "".join(_line(line, speech.undone) for line in rest)
    return (
        f'<article class="{classes}"><time>{speech.time}</time>'
        f"<div><p>{opening}</p>{lines}</div></article>"
    )


def _line(line: Line, undone: bool) -> str:
    figures = (f'<span class="figure">{_spans(one)}</span>' for one in line.figures)
    said = " ".join([_spans(line.spans), *figures])
    return f'<p class="{line.tone}">{f"<del>{said}</del>" if undone else said}</p>'


def _spans(spans: Spans) -> str:
    def styled(text: str, style: Style) -> str:
        tag = _TAGS.get(style, "span")
        return text if style == "plain" else f'<{tag} class="{style}">{text}</{tag}>'

    return "".join(styled(escape(text), style) for text, style in spans if text)
