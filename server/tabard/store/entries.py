"""Encodes log entries as rows, with their messages, and reads them back a chunk at a time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import msgpack
from sqlalchemy import ColumnElement, Select, func
from sqlmodel import Session, SQLModel, col, or_, select

from tabard.engine.chat_messages import Message
from tabard.engine.entries import ENTRY_FORMAT_VERSION, Change, Entry, Event
from tabard.engine.seq_ranges import SeqRanges
from tabard.formats.packed_entries import CORRUPT_ENTRY_ERRORS
from tabard.store import chat_messages
from tabard.store.sql import postgres
from tabard.store.sql.tables import EntryRow, MessageRow, ReversalRow
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal

_MAX_CHUNK_ENTRIES = 256
_COLUMNS = "seq time seat command_id name args_hash format system_version result events faces"
_SELECT: Select[Any] = Select(*(getattr(EntryRow, name) for name in _COLUMNS.split()))


class _HasSeq(Protocol):
    @property
    def seq(self) -> int: ...


N = TypeVar("N", bound=_HasSeq)


def rows(world: str, entries: Sequence[Entry]) -> dict[type[SQLModel], list[Plain]]:
    """Return all the rows that store these entries, by table."""
    return {
        EntryRow: [_row_values(world, entry) for entry in entries],
        MessageRow: [
            chat_messages.row_values(world, message)
            for entry in entries
            for message in entry.messages
        ],
        ReversalRow: [
            {"world": world, "seq": entry.seq, "flips": msgpack.packb(entry.flips)}
            for entry in entries
            if entry.flips
        ],
    }


def read_contiguous(session: Session, world: str, first: int, last: int) -> Iterator[Entry]:
    return require_contiguous(read(session, world, first, last), first, last)


def require_contiguous(found: Iterable[N], first: int, last: int) -> Iterator[N]:
    """Yield entries `first` to `last`, and refuse at the first that is missing."""
    for entry in found:
        if entry.seq != first:
            break
        first += 1
        yield entry
    if first <= last:
        raise Refusal("log_damaged", seq=first)


def read(
    session: Session,
    world: str,
    first: int,
    last: int,
    *,
    backwards: bool = False,
    seat: str | None = None,
    excluding: Collection[str] = (),
    mentioning: Collection[str] = (),
) -> Iterator[Entry]:
    """Read the stored entries from `first` to `last` that pass the filters.

    `excluding` leaves out commands by name, and `mentioning` keeps the entries whose events hold
    one of its texts. Chunks start small, since many readers stop at the first entry.
    """
    seq = col(EntryRow.seq)
    query = _SELECT.where(col(EntryRow.world) == world)
    if seat is not None:
        # An expression, or SQLite would take the index of command ids and sort all of the seat's.
        query = query.where(col(EntryRow.seat).concat("") == seat)
    if excluding:
        query = query.where(col(EntryRow.name).not_in(excluding))
    if mentioning:
        query = query.where(or_(*(events_contain(session, text) for text in mentioning)))
    query, size = query.order_by(seq.desc() if backwards else seq), 16
    while first <= last:
        rows = session.connection().execute(query.where(seq.between(first, last)).limit(size)).all()
        yield from _decode_or_refuse(session, world, rows) if rows else ()
        if len(rows) < size:
            return
        first, last = (first, rows[-1].seq - 1) if backwards else (rows[-1].seq + 1, last)
        size = min(4 * size, _MAX_CHUNK_ENTRIES)


def events_contain(session: Session, text: str | bytes) -> ColumnElement[bool]:
    """Make the SQL condition that an entry's events hold this text, or these bytes."""
    events, needle = col(EntryRow.events), text.encode() if isinstance(text, str) else text
    find = func.pg_catalog.position if postgres.is_postgres(session) else func.instr
    return find(events, needle) > 0


def reversals(session: Session, world: str, first: int, last: int) -> dict[int, SeqRanges]:
    """Read the ranges that each undo or rewind from `first` to `last` flips, by its seq."""
    found = packed_reversals(session, world, first, last)
    return {seq: tuple(msgpack.unpackb(flips)) for seq, flips in found.items()}


def packed_reversals(session: Session, world: str, first: int, last: int) -> dict[int, bytes]:
    query = select(ReversalRow.seq, ReversalRow.flips).where(
        ReversalRow.world == world, col(ReversalRow.seq).between(first, last)
    )
    return dict(session.exec(query).all())


def last_seq_at(session: Session, world: str, time: int, head: int) -> int:
    """Find the seq of the last entry written by `time`."""

    def is_later(seq: int) -> bool:
        query = select(EntryRow.time).where(EntryRow.world == world, EntryRow.seq == seq)
        written = session.exec(query).first()
        return written is None or written > time

    return bisect_left(range(1, head + 1), True, key=is_later)


def _row_values(world: str, entry: Entry) -> Plain:
    return {
        "world": world,
        "seq": entry.seq,
        "time": entry.time,
        "seat": entry.seat,
        "command_id": entry.command_id,
        "name": entry.name,
        "args_hash": entry.args_hash,
        "format": ENTRY_FORMAT_VERSION,
        "system_version": entry.system_version,
        "result": msgpack.packb(entry.result),
        "events": msgpack.packb(entry.events),
        "faces": msgpack.packb(entry.faces),
    }


def _decode_or_refuse(
    session: Session, world: str, rows: Sequence[Sequence[Any]]
) -> Iterator[Entry]:
    done = 0
    try:
        for entry in _decode_rows(session, world, rows):
            yield entry
            done += 1
    except CORRUPT_ENTRY_ERRORS as error:
        if len(rows) == 1:
            raise Refusal("log_damaged", seq=rows[0][0]) from error
        # Their messages are read together, so the fault may be any one's.
        for row in rows[done:]:
            yield from _decode_or_refuse(session, world, [row])


def _decode_rows(session: Session, world: str, rows: Sequence[Sequence[Any]]) -> Iterator[Entry]:
    seqs = [row[0] for row in rows]
    sent: dict[int, list[Message]] = defaultdict(list)
    for message in chat_messages.of_entries(session, world, seqs):
        sent[message.body.seq].append(message)
    flips = reversals(session, world, min(seqs), max(seqs))
    # Unpacked by place: reading a row's columns by name takes as long as folding it.
    for seq, time, seat, id, name, args_hash, format, version, result, events, faces in rows:
        if format > ENTRY_FORMAT_VERSION:
            raise Refusal("data_too_new")
        yield Entry(
            seq=seq,
            time=time,
            seat=seat,
            command_id=id,
            name=name,
            args_hash=args_hash,
            result=msgpack.unpackb(result),
            events=tuple(
                Event(event_name, tuple(map(Change._make, changes)))
                for event_name, changes in msgpack.unpackb(events)
            ),
            messages=tuple(sent.get(seq, ())),
            faces=tuple(msgpack.unpackb(faces)),
            system_version=version,
            flips=flips.get(seq, ()),
        )
