"""A note that the GM showed to the table, as the lines of a card."""

from collections.abc import Iterable, Iterator

from tabard.formats.recaps.speech import Line, Narrator, Span, printable
from tabard.referee.chronicles import Chronicle, Moment
from tabard.table.notes import NOTES
from tabard_protocol.journal import Markup, NoteView, Tag

_INLINE: tuple[Tag, ...] = ("em", "strong", "s", "code", "a", "secret")
_ENDINGS: dict[Tag, str] = {**dict.fromkeys(_INLINE, ""), "th": "   ", "td": "   "}
"""Every other element ends its line."""


def handouts(chronicle: Chronicle, moment: Moment) -> Iterator[NoteView]:
    """As the seat could read them then."""
    audience = chronicle.seat.audience_at(moment.entry.seq)
    outlook = NOTES.outlook(moment.after, audience)
    shown = (event for event in moment.entry.events if event.name == "note.shown")
    for change in (change for event in shown for change in event.changes):
        note = moment.after.get(NOTES.record, change.id)
        if note and isinstance(view := NOTES.show(note, outlook), NoteView):
            yield view


def handout_lines(narrator: Narrator, note: NoteView) -> list[Line]:
    title = Span(narrator.word("handout", name=note.name), "strong")
    rows = filter(None, map(str.strip, printable(_text(note.body)).split("\n")))
    return [Line((title,)), *(Line((Span(row),)) for row in rows)]


def _text(body: Iterable[str | Markup]) -> str:
    return "".join(
        part if isinstance(part, str) else _text(part.children) + _ENDINGS.get(part.tag, "\n")
        for part in body
    )
