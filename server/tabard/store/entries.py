"""Encodes log entries as rows, with their messages, and reads them back a chunk at a time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import msgpack
from sqlalchemy import ColumnElement, Select, func
from sqlmodel import Session, SQLModel, col, or_, select

from tabard.engine.entries import Entry
from tabard.engine.seq_ranges import SeqRanges
from tabard.formats.packed_entries import CORRUPT_ENTRY_ERRORS, PackedEntry
from tabard.store import chat_messages
from tabard.store.sql import postgres
from tabard.store.sql.tables import EntryRow, MessageRow, ReversalRow
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal

_MAX_CHUNK_ENTRIES = 256
_COLUMNS = PackedEntry._fields[:-2]
"""An entry's flips and messages have tables of their own."""
_SELECT: Select[Any] = Select(*(getattr(EntryRow, name) for name in _COLUMNS))

Rows = dict[type[SQLModel], list[Plain]]
"""The values of rows to insert, by table."""


class _HasSeq(Protocol):
    @property
    def seq(self) -> int: ...


N = TypeVar("N", bound=_HasSeq)


def rows(world: str, entries: Iterable[Entry]) -> Rows:
    return packed_rows(world, map(PackedEntry.pack, entries))


def packed_rows(world: str, entries: Iterable[PackedEntry]) -> Rows:
    """Return all the rows that store these entries. A table that gets none is left out."""
    found: Rows = defaultdict(list)
    for entry in entries:
        found[EntryRow].append(dict(zip(_COLUMNS, entry, strict=False), world=world))
        for id, readers, body in entry.messages:
            found[MessageRow].append(
                {"world": world, "seq": entry.seq, "id": id, "readers": readers, "body": body}
            )
        if entry.flips:
            found[ReversalRow].append({"world": world, "seq": entry.seq, "flips": entry.flips})
    return found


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
        chunk = _read_chunk(session, world, query.where(seq.between(first, last)).limit(size))
        yield from map(_unpack_or_refuse, chunk)
        if len(chunk) < size:
            return
        first, last = (first, chunk[-1].seq - 1) if backwards else (chunk[-1].seq + 1, last)
        size = min(4 * size, _MAX_CHUNK_ENTRIES)


def read_packed(session: Session, world: str, first: int, last: int) -> list[PackedEntry]:
    seq = col(EntryRow.seq)
    query = _SELECT.where(col(EntryRow.world) == world, seq.between(first, last))
    return _read_chunk(session, world, query.order_by(seq))


def events_contain(session: Session, text: str | bytes) -> ColumnElement[bool]:
    """Make the SQL condition that an entry's events hold this text, or these bytes."""
    events, needle = col(EntryRow.events), text.encode() if isinstance(text, str) else text
    find = func.pg_catalog.position if postgres.is_postgres(session) else func.instr
    return find(events, needle) > 0


def reversals(session: Session, world: str, first: int, last: int) -> dict[int, SeqRanges]:
    """Read the ranges that each undo or rewind from `first` to `last` flips, by its seq."""
    found = _packed_reversals(session, world, first, last)
    return {seq: tuple(msgpack.unpackb(flips)) for seq, flips in found.items()}


def last_seq_at(session: Session, world: str, time: int, head: int) -> int:
    """Find the seq of the last entry written by `time`."""

    def is_later(seq: int) -> bool:
        query = select(EntryRow.time).where(EntryRow.world == world, EntryRow.seq == seq)
        written = session.exec(query).first()
        return written is None or written > time

    return bisect_left(range(1, head + 1), True, key=is_later)


def _read_chunk(session: Session, world: str, query: Select[Any]) -> list[PackedEntry]:
    """Read the entries that a query selects, with their flips and their messages."""
    rows = session.connection().execute(query).all()
    if not rows:
        return []
    # By place: reading a row's columns by name takes as long as folding it.
    seqs = [row[0] for row in rows]
    flips = _packed_reversals(session, world, min(seqs), max(seqs))
    sent: dict[int, list[tuple[str, str, bytes]]] = defaultdict(list)
    for seq, id, readers, body in chat_messages.rows_of(session, world, seqs):
        sent[seq].append((id, readers, body))
    return [PackedEntry._make((*row, flips.get(row[0]), sent[row[0]])) for row in rows]


def _packed_reversals(session: Session, world: str, first: int, last: int) -> dict[int, bytes]:
    query = select(ReversalRow.seq, ReversalRow.flips).where(
        ReversalRow.world == world, col(ReversalRow.seq).between(first, last)
    )
    return dict(session.exec(query).all())


def _unpack_or_refuse(entry: PackedEntry) -> Entry:
    try:
        return entry.unpack_trusted()
    except CORRUPT_ENTRY_ERRORS as error:
        raise Refusal("log_damaged", seq=entry.seq) from error
