"""`tabard log`."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from tabard.cli.options import (
    AS_HELP,
    Data,
    DatabaseUrl,
    Json,
    World,
    WritingLanguage,
    spoken,
)
from tabard.cli.output import stream
from tabard.cli.storages import (
    find_seat,
    open_existing,
    open_ledger,
)
from tabard.engine import stretches
from tabard.engine.entries import Entry
from tabard.engine.seats import HOST, Seat
from tabard.formats.recaps.speech import Narrator, Span, printable
from tabard.store import entries, snapshots
from tabard.store.ledger import Ledger
from tabard.store.storage import Storage
from tabard_protocol.history import EntryView
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal


def log(
    world: World,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help=AS_HELP, show_default="the host")
    ] = None,
    first: Annotated[
        int, typer.Option("--from", min=1, metavar="SEQ", help="The first entry.")
    ] = 1,
    last: Annotated[
        int | None, typer.Option("--to", min=1, metavar="SEQ", help="The last entry.")
    ] = None,
    language: WritingLanguage = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print one JSON object a line.")] = False,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Print a world's log."""
    if jsonl and as_json:
        raise typer.BadParameter("give either --json or --jsonl")
    if last is not None and last < first:
        raise Refusal("stretch_backwards")
    with open_existing(data, database) as storage:
        ledger = open_ledger(storage, world)
        eyes = HOST if seat is None else find_seat(ledger, seat)
        windows = _windows(first, min(last or ledger.state.seq, ledger.state.seq))
        if not jsonl and not as_json:
            narrator = Narrator(ledger.system, spoken(language))
            stream(_line(narrator, one) for one in _told(storage, ledger, eyes, windows))
            return
        if seat is None:
            values = _whole(storage, ledger, windows)
        else:
            values = (one.plain() for one in _told(storage, ledger, eyes, windows))
        stream((f"{json.dumps(one)}\n" for one in values) if jsonl else _array(values))


def _windows(first: int, last: int) -> Iterator[tuple[int, int]]:
    """Each is read whole, then printed: a pager must not hold a transaction open for hours."""
    while first <= last:
        end = min(last, (first // snapshots.EVERY + 1) * snapshots.EVERY)
        yield first, end
        first = end + 1


def _told(
    storage: Storage, ledger: Ledger, seat: Seat, windows: Iterable[tuple[int, int]]
) -> Iterator[EntryView]:
    for first, last in windows:
        with storage.database.reading() as session:
            chronicle = ledger.chronicle(session, seat)
            void = chronicle.past.flips(first, chronicle.horizon)
            told = list(chronicle.told(chronicle.course(first, last), void))
        yield from told


def _whole(storage: Storage, ledger: Ledger, windows: Iterable[tuple[int, int]]) -> Iterator[Plain]:
    for first, last in windows:
        with storage.database.reading() as session:
            void = ledger.past(session).flips(first, ledger.state.seq)
            read = list(entries.read(session, ledger.world, first, last))
        for entry in read:
            author = ledger.roster.authors.get(entry.seat)
            yield _plain(entry) | {"author": author, "undone": stretches.holds(void, entry.seq)}


def _plain(entry: Entry) -> Plain:
    return vars(entry) | {
        "events": [
            {"name": name, "changes": [change._asdict() for change in changes]}
            for name, changes in entry.events
        ],
        "messages": [message.plain() for message in entry.messages],
        "flips": stretches.spans(entry.flips),
    }


def _array(values: Iterable[Plain]) -> Iterator[str]:
    yield "["
    for place, value in enumerate(values):
        yield f"{',' if place else ''}\n{json.dumps(value)}"
    yield "\n]\n"


def _line(narrator: Narrator, entry: EntryView) -> str:
    what, notes, message = narrator.sentence(entry.text), list[str](), entry.message
    if message:
        notes += narrator.notes(message)
        said = " / ".join("".join(map(_span, line.spans)) for line in narrator.lines(message))
        what = said if message.card else f"{what} · {said}"
    notes += [narrator.word("undone")] * entry.undone
    who, when = printable(entry.author or "?"), f"{narrator.when(entry.time):%Y-%m-%d %H:%M:%S}"
    line = f"{entry.seq:>6}  {when}  {who:<12}  {''.join(f'[{note}] ' for note in notes)}{what}"
    # One entry, one line: nobody's text can pass for another entry.
    return line.replace("\n", " ↵ ") + "\n"


def _span(span: Span) -> str:
    return {"die": "[{}]", "dropped": "({})"}.get(span.style, "{}").format(span.text)
