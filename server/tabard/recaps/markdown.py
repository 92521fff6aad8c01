"""Renders a story as Markdown, in which nothing that a user wrote is markup."""

import re
from collections.abc import Iterator

from tabard.recaps.message_text import SpanStyle, StyledLine, TextSpans
from tabard.recaps.story import (
    BookmarkBlock,
    MessageBlock,
    RoundHeading,
    SceneHeading,
    Story,
    StoryBlock,
)

# Besides CommonMark's own: what GitHub and chat apps take for a link, a formula or a mention.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$@]|:(?=\S)|(?<=www)\.", re.I)
_LIST_MARKER = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
_FENCES: dict[SpanStyle, tuple[str, str]] = {
    "strong": ("**", "**"),
    "total": ("**", "**"),
    "emote": ("*", "*"),
    "die": ("`", "`"),
    "dropped": ("~~`", "`~~"),
}
_LINE_BREAK = "\\\n"


def render_markdown(story: Story) -> str:
    head = [
        f"# {_escape(f'{story.world} · {story.title}')}",
        _LINE_BREAK.join(map(_escape, story.byline)),
    ]
    body = [_render_block(block, story) for block in story.blocks] or [_escape(story.empty_text)]
    return "\n\n".join([*head, *body]) + "\n"


def _render_block(block: StoryBlock, story: Story) -> str:
    match block:
        case SceneHeading():
            return f"## {_escape(block.name)}"
        case RoundHeading():
            return f"### {_escape(block.name)}"
        case BookmarkBlock():
            return f"> {_render_span(block.name, 'strong')}"
    if block.picture:
        title, *text = block.lines
        block = block._replace(lines=[title, StyledLine.of(story.picture, "emote"), *text])
    return "\n".join(_render_message(block))


def _render_message(message: MessageBlock) -> Iterator[str]:
    notes = [*([f"★ {message.critical}"] if message.critical else []), *message.notes]
    noted = [_render_span(f"({' · '.join(notes)})", "emote")] if notes else []
    who = [_render_span(message.who, "strong")] if message.who else []
    first, *rest = (_render_line(line, message.undone) for line in message.lines)
    if not message.card:
        acted = message.lines[0].spans[0].style == "emote"
        yield " ".join([*who, *noted, *["—"] * (not acted), first])
        return
    yield " ".join([*who, *["—"] * len(who), first, *noted])
    for place, line in enumerate(rest):
        yield "\n" * (not place) + "- " + line.replace("\n", "\n  ")


def _render_line(line: StyledLine, struck: bool) -> str:
    text = _render_spans(line.spans, struck)
    figures = [_render_spans(figure, struck) for figure in line.figures]
    text = f"{text} ({' · '.join(figures)})" if figures else text
    rows = filter(None, (row.strip() for row in text.split("\n")))
    return _LINE_BREAK.join(
        f"~~{row}~~" if struck else _LIST_MARKER.sub(r"\1\\", row) for row in rows
    )


def _render_spans(spans: TextSpans, struck: bool) -> str:
    return "".join(_render_span(text, style, struck) for text, style in spans)


def _render_span(text: str, style: SpanStyle, struck: bool = False) -> str:
    opening, closing = _FENCES.get(style, ("", ""))

    def fenced(row: str) -> str:
        if struck and style == "dropped":
            return f"(`{row}`)"
        if not (core := row.strip()):
            return row
        # A fence counts only if it touches the text.
        before, _, after = row.partition(core)
        return f"{before}{opening}{core if '`' in opening else _escape(core)}{closing}{after}"

    return "\n".join(map(fenced, text.split("\n")))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text.replace("\n", " ").strip())
