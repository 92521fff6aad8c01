"""The `tabard log` command, which prints a world's entries as text or JSON."""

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
    system_language,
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
        replica = load_replica(storage, world)
        viewing = HOST_SEAT if seat is None else find_seat(replica, seat)
        windows = _read_windows(first, min(last or replica.state.seq, replica.state.seq))
        views = _entry_views(storage, replica, viewing, windows)
        if not jsonl and not as_json:
            formatter = MessageFormatter(replica.system, language or system_language())
            write_stdout(_format_entry(formatter, view) for view in views)
            return
        if seat is None:
            values = _raw_entries(storage, replica, windows)
        else:
            values = (view.plain() for view in views)
        write_stdout(
            (f"{json.dumps(value)}\n" for value in values) if jsonl else _json_array(values)
        )


def _read_windows(first: int, last: int) -> Iterator[tuple[int, int]]:
    """Split a range into parts that are each read whole, then printed.

    A pager must not hold a transaction open for hours.
    """
    while first <= last:
        end = min(last, (first // snapshots.INTERVAL_ENTRIES + 1) * snapshots.INTERVAL_ENTRIES)
        yield first, end
        first = end + 1


def _entry_views(
    storage: Storage, replica: WorldReplica, seat: Seat, windows: Iterable[tuple[int, int]]
) -> Iterator[EntryView]:
    for first, last in windows:
        with storage.database.reading() as session:
            reader = replica.history_reader(session, seat)
            undone = reader.log.flips(first, reader.max_seq)
            views = list(reader.entry_views(reader.replay(first, last), undone))
        yield from views


def _raw_entries(
    storage: Storage, replica: WorldReplica, windows: Iterable[tuple[int, int]]
) -> Iterator[Plain]:
    for first, last in windows:
        with storage.database.reading() as session:
            undone = replica.log_reader(session).flips(first, replica.state.seq)
            read = list(entries.read(session, replica.world, first, last))
        for entry in read:
            author = replica.roster.authors.get(entry.seat)
            yield _entry_to_plain(entry) | {
                "author": author,
                "undone": seq_ranges.contains(undone, entry.seq),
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


def _format_entry(formatter: MessageFormatter, entry: EntryView) -> str:
    what, notes, message = formatter.format_sentence(entry.text), list[str](), entry.message
    if message:
        notes += formatter.notes(message)
        body = " / ".join(
            "".join(map(_format_span, line.spans)) for line in formatter.lines(message)
        )
        what = body if message.card else f"{what} · {body}"
    notes += [formatter.label("undone")] * entry.undone
    who = sanitize_text(entry.author or "?")
    when = f"{formatter.local_time(entry.time):%Y-%m-%d %H:%M:%S}"
    line = f"{entry.seq:>6}  {when}  {who:<12}  {''.join(f'[{note}] ' for note in notes)}{what}"
    # One entry, one line: nobody's text can pass for another entry.
    return line.replace("\n", " ↵ ") + "\n"


def _format_span(span: TextSpan) -> str:
    return {"die": "[{}]", "dropped": "({})"}.get(span.style, "{}").format(span.text)
