"""Finds the notes that the GM showed to the table, and lays each out as the lines of a card."""

from collections.abc import Iterable, Iterator

from tabard.engine.legacy_gm_passages import strip_gm_passages
from tabard.history.entry_summaries import is_net_result
from tabard.history.reader import EntryWithStates, HistoryReader
from tabard.recaps.message_text import MessageFormatter, StyledLine, sanitize_text
from tabard.table.journal.notes import NOTES, Note
from tabard_protocol.journal import Markup, NoteView, Tag

_INLINE_TAGS: tuple[Tag, ...] = ("em", "strong", "s", "code", "a", "secret")
_TAG_SEPARATORS: dict[Tag, str] = {**dict.fromkeys(_INLINE_TAGS, ""), "th": "   ", "td": "   "}
"""What follows these elements in plain text. Every other element ends its line."""


def shown_handouts(reader: HistoryReader, moment: EntryWithStates) -> Iterator[NoteView]:
    """Yield the notes that an entry or a whole preparation shows, as the seat read them then."""
    entry, before, after = moment
    notes = []
    if is_net_result(entry):
        notes = [
            note
            for note in after.all(Note)
            if _last_shown_time(note) > _last_shown_time(before.get(Note, note.id))
        ]
    for event in entry.events:
        if event.name == "note.shown":
            notes += filter(None, (after.get(Note, change.id) for change in event.changes))
    visibility = NOTES.visibility_context(after, reader.seat.audience_at(after.seq))
    for note in sorted(notes, key=lambda note: (_last_shown_time(note), note.id)):
        if isinstance(view := NOTES.show(note, visibility), NoteView):
            yield view.model_copy(update={"name": strip_gm_passages(view.name, visibility)})


def _last_shown_time(note: Note | None) -> int:
    return (note and note.shown) or 0


def handout_lines(formatter: MessageFormatter, note: NoteView) -> list[StyledLine]:
    title = StyledLine.of(formatter.label("handout", name=note.name), "strong")
    rows = filter(None, map(str.strip, sanitize_text(_plain_text(note.body)).split("\n")))
    return [title, *map(StyledLine.of, rows)]


def _plain_text(body: Iterable[str | Markup]) -> str:
    return "".join(
        part
        if isinstance(part, str)
        else _plain_text(part.children) + _TAG_SEPARATORS.get(part.tag, "\n")
        for part in body
    )
