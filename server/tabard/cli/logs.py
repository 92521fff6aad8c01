"""`tabard log`, `recap` and `erase`: a world's past, with or without a server running on it."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tabard.cli.options import (
    Data,
    DatabaseUrl,
    Json,
    LanguageChoice,
    World,
    open_existing,
    report,
    spoken,
)
from tabard.engine import stretches
from tabard.engine.entries import Entry
from tabard.engine.seats import HOST, Seat
from tabard.formats import recaps
from tabard.formats.recaps.speech import Narrator, Span, printable
from tabard.formats.recaps.story import EVERYONE
from tabard.store import entries, erasures, snapshots, worlds
from tabard.store.ledger import Ledger
from tabard.store.storage import Storage
from tabard_protocol.api import Erasure
from tabard_protocol.history import EntryView
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

_Language = Annotated[
    LanguageChoice | None, typer.Option(help="What to write in.", show_default="your system's")
]
_AS_HELP = "Only what this seat saw: its id, its name, or “everyone”."


class FormatChoice(StrEnum):
    md = "md"
    html = "html"


def log(
    world: World,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help=_AS_HELP, show_default="the host")
    ] = None,
    first: Annotated[
        int, typer.Option("--from", min=1, metavar="SEQ", help="The first entry.")
    ] = 1,
    last: Annotated[
        int | None, typer.Option("--to", min=1, metavar="SEQ", help="The last entry.")
    ] = None,
    language: _Language = None,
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
        ledger = _ledger(storage, world)
        eyes = HOST if seat is None else _seat(ledger, seat)
        windows = _windows(first, min(last or ledger.state.seq, ledger.state.seq))
        if not jsonl and not as_json:
            narrator = Narrator(ledger.system, spoken(language))
            _print(_line(narrator, one) for one in _told(storage, ledger, eyes, windows))
            return
        if seat is None:
            values = _whole(storage, ledger, windows)
        else:
            values = (one.plain() for one in _told(storage, ledger, eyes, windows))
        _print((f"{json.dumps(one)}\n" for one in values) if jsonl else _array(values))


def recap(
    world: World,
    chapter: Annotated[
        int | None, typer.Option(metavar="N", help="Its number.", show_default="the last")
    ] = None,
    seat: Annotated[str, typer.Option("--as", metavar="SEAT", help=_AS_HELP)] = EVERYONE.id,
    format: Annotated[
        FormatChoice, typer.Option(help="Markdown, or a web page.")
    ] = FormatChoice.md,
    language: _Language = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Print a chapter as a story."""
    order = recaps.Order(chapter, "md" if format == "md" else "html", spoken(language))
    with open_existing(data, database) as storage:
        ledger = _ledger(storage, world)
        with storage.database.reading() as session:
            chronicle = ledger.chronicle(session, _seat(ledger, seat))
            made = recaps.recap(chronicle, ledger.roster.name, order, storage.pictures.path)
    if output:
        output.write_bytes(made.text.encode())
        report(as_json, {"file": str(output)}, f"Wrote {output}.")
    else:
        _print([f"{json.dumps(made._asdict())}\n" if as_json else made.text])


def erase(
    world: World,
    message: Annotated[
        str | None, typer.Option(metavar="ID", help="A message, as tabard log --jsonl names it.")
    ] = None,
    picture: Annotated[
        str | None, typer.Option(metavar="FILE", help="A picture, as tabard log --jsonl names it.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="A person's name.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Erase a message, a picture or a name from a world's log, for good."""
    asked = validate(Erasure, {"message": message, "picture": picture, "name": name})
    erasures.require_one(asked)
    with open_existing(data, database) as storage:
        with storage.database.reading() as session:
            world = worlds.find(session, world)
        if not yes and not sys.stdin.isatty():
            sys.exit("tabard: An erasure cannot be undone. Add --yes to go ahead.")
        if not yes:
            typer.confirm("This cannot be undone. Erase it?", abort=True, err=True)
        done = erasures.erase(storage, world, asked)
        erasures.purge(storage.database)
        kept = ["Its file stays, as another world uses it."] if picture in storage.pictures else []
    counts = f"Entries: {done.entries}. Messages: {done.messages}. Seats: {done.seats}."
    report(as_json, done.plain(), f"Erased. {counts}", *kept)


def _ledger(storage: Storage, world: str) -> Ledger:
    with storage.database.reading() as session:
        return Ledger(session, worlds.find(session, world), storage.sources)


def _seat(ledger: Ledger, asked: str) -> Seat:
    """Never delayed: whoever runs the command holds the whole log anyway."""
    seats = {EVERYONE.id: EVERYONE, **ledger.roster.seats}
    named = [one for one in ledger.roster.seats.values() if one.name.casefold() == asked.casefold()]
    found = [seats[asked]] if asked in seats else named
    if len(found) != 1:
        cause = "Several seats are" if found else "No seat is"
        hint = f"{cause} called “{printable(asked)}”. For their ids: tabard worlds"
        raise typer.BadParameter(hint, param_hint="--as")
    return found[0].undelayed()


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


def _print(pieces: Iterable[str]) -> None:
    """In UTF-8 whatever the locale, since a recap that is sent to a file says that it is."""
    try:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python would complain when it flushes again, on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
