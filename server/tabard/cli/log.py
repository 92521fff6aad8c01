"""`tabard log`."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from tabard.cli.data_folder import find_seat, load_replica, open_existing
from tabard.cli.options import (
    AS_HELP,
    DatabaseOption,
    DataOption,
    JsonOption,
    LanguageOption,
    WorldArgument,
    resolve_language,
)
from tabard.cli.output import write_stdout
from tabard.engine import seq_ranges
from tabard.engine.entries import Entry
from tabard.engine.seats import HOST_SEAT, Seat
from tabard.recaps.message_text import MessageFormatter, TextSpan, sanitize_text
from tabard.store import entries, snapshots
from tabard.store.storage import Storage
from tabard.store.world_replica import WorldReplica
from tabard_protocol.history import EntryView
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal


def log(
    world: WorldArgument,
    seat: Annotated[
        str | None, typer.Option("--as", metavar="SEAT", help=AS_HELP, show_default="the host")
    ] = None,
    first: Annotated[
        int, typer.Option("--from", min=1, metavar="SEQ", help="The first entry.")
    ] = 1,
    last: Annotated[
        int | None, typer.Option("--to", min=1, metavar="SEQ", help="The last entry.")
    ] = None,
    language: LanguageOption = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print one JSON object a line.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a world's log."""
    if jsonl and as_json:
        raise typer.BadParameter("give either --json or --jsonl")
    if last is not None and last < first:
        raise Refusal("stretch_backwards")
    with open_existing(data, database) as storage:
        ledger = load_replica(storage, world)
        eyes = HOST_SEAT if seat is None else find_seat(ledger, seat)
        windows = _read_windows(first, min(last or ledger.state.seq, ledger.state.seq))
        if not jsonl and not as_json:
            narrator = MessageFormatter(ledger.system, resolve_language(language))
            write_stdout(
                _format_entry(narrator, one) for one in _entry_views(storage, ledger, eyes, windows)
            )
            return
        if seat is None:
            values = _raw_entries(storage, ledger, windows)
        else:
            values = (one.plain() for one in _entry_views(storage, ledger, eyes, windows))
        write_stdout((f"{json.dumps(one)}\n" for one in values) if jsonl else _json_array(values))


def _read_windows(first: int, last: int) -> Iterator[tuple[int, int]]:
    """Each is read whole, then printed: a pager must not hold a transaction open for hours."""
    while first <= last:
        end = min(last, (first // snapshots.INTERVAL_ENTRIES + 1) * snapshots.INTERVAL_ENTRIES)
        yield first, end
        first = end + 1


def _entry_views(
    storage: Storage, ledger: WorldReplica, seat: Seat, windows: Iterable[tuple[int, int]]
) -> Iterator[EntryView]:
    for first, last in windows:
        with storage.database.reading() as session:
            chronicle = ledger.history_reader(session, seat)
            void = chronicle.log.flips(first, chronicle.max_seq)
            told = list(chronicle.entry_views(chronicle.replay(first, last), void))
        yield from told


def _raw_entries(
    storage: Storage, ledger: WorldReplica, windows: Iterable[tuple[int, int]]
) -> Iterator[Plain]:
    for first, last in windows:
        with storage.database.reading() as session:
            void = ledger.log_reader(session).flips(first, ledger.state.seq)
            read = list(entries.read(session, ledger.world, first, last))
        for entry in read:
            author = ledger.roster.authors.get(entry.seat)
            yield _entry_to_plain(entry) | {
                "author": author,
                "undone": seq_ranges.contains(void, entry.seq),
            }


def _entry_to_plain(entry: Entry) -> Plain:
    return vars(entry) | {
        "events": [
            {"name": name, "changes": [change._asdict() for change in changes]}
            for name, changes in entry.events
        ],
        "messages": [message.plain() for message in entry.messages],
        "flips": seq_ranges.to_ranges(entry.flips),
    }


def _json_array(values: Iterable[Plain]) -> Iterator[str]:
    yield "["
    for place, value in enumerate(values):
        yield f"{',' if place else ''}\n{json.dumps(value)}"
    yield "\n]\n"


def _format_entry(narrator: MessageFormatter, entry: EntryView) -> str:
    what, notes, message = narrator.sentence(entry.text), list[str](), entry.message
    if message:
        notes += narrator.notes(message)
        said = " / ".join(
            "".join(map(_format_span, line.spans)) for line in narrator.lines(message)
        )
        what = said if message.card else f"{what} · {said}"
    notes += [narrator.word("undone")] * entry.undone
    who, when = sanitize_text(entry.author or "?"), f"{narrator.when(entry.time):%Y-%m-%d %H:%M:%S}"
    line = f"{entry.seq:>6}  {when}  {who:<12}  {''.join(f'[{note}] ' for note in notes)}{what}"
    # One entry, one line: nobody's text can pass for another entry.
    return line.replace("\n", " ↵ ") + "\n"


def _format_span(span: TextSpan) -> str:
    return {"die": "[{}]", "dropped": "({})"}.get(span.style, "{}").format(span.text)
