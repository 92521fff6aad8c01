"""The log. A batch is appended only if the world is still the one that it was decided on."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgpack
from sqlalchemy import bindparam
from sqlmodel import Session, col, select, update

from tabard.engine.batches import Receipt, Receipts
from tabard.engine.entries import Entry
from tabard.store import entries as stored
from tabard.store import seats
from tabard.store.tables import EntryRow, WorldRow
from tabard_protocol.refusals import Refusal

Keys = Collection[tuple[str, str]]
"""Seats and command ids."""


class Mark(NamedTuple):
    """How much of a world someone knows."""

    world: str
    head: int
    roster: int


@dataclass(frozen=True, slots=True)
class News:
    """What the store knows beyond a mark."""

    entries: Sequence[Entry]
    roster: seats.Roster | None
    receipts: Receipts


# Built once: these run for every command.
_ADVANCE = (
    update(WorldRow)
    .where(col(WorldRow.id) == bindparam("world"))
    .where(col(WorldRow.head) == bindparam("was"), col(WorldRow.roster) == bindparam("seated"))
    .values(head=bindparam("now"), played=bindparam("time"))
)
_RECEIPTS = select(EntryRow.command_id, EntryRow.seq, EntryRow.args_hash, EntryRow.result).where(
    EntryRow.world == bindparam("world"),
    EntryRow.seat == bindparam("seat"),
    col(EntryRow.command_id).in_(bindparam("ids", expanding=True)),
)


def append(session: Session, mark: Mark, entries: Sequence[Entry], keys: Keys) -> News | None:
    """None once written. Otherwise nothing is written, and the batch must be decided again.

    `keys` are the commands that the batch took to be new, refused ones included.
    """
    connection, last = session.connection(), entries[-1]
    advance = {"world": mark.world, "was": mark.head, "seated": mark.roster}
    advance |= {"now": last.seq, "time": last.time}
    if _receipts(session, mark.world, keys) or not connection.execute(_ADVANCE, advance).rowcount:
        return _news(session, mark, keys)
    stored.insert_all(session, mark.world, entries)
    return None


def news(session: Session, mark: Mark, keys: Keys = ()) -> News | None:
    found = _news(session, mark, keys)
    return found if found.entries or found.roster or found.receipts else None


def _news(session: Session, mark: Mark, keys: Keys) -> News:
    # Receipts first, so that none can be ahead of the entries read after them.
    receipts = _receipts(session, mark.world, keys)
    world = session.get(WorldRow, mark.world, populate_existing=True)
    if world is None:
        raise Refusal("world_deleted")
    return News(
        list(stored.read(session, mark.world, mark.head + 1, world.head)),
        seats.roster(session, world) if world.roster != mark.roster else None,
        receipts,
    )


def _receipts(session: Session, world: str, keys: Keys) -> Receipts:
    # One query a seat: SQLite would scan the whole log for a list of (seat, id) pairs.
    by_seat: dict[str, list[str]] = defaultdict(list)
    for seat, id in keys:
        by_seat[seat].append(id)
    return {
        (seat, id): Receipt(seq, args_hash, msgpack.unpackb(result))
        for seat, ids in by_seat.items()
        for id, seq, args_hash, result in session.connection().execute(
            _RECEIPTS, {"world": world, "seat": seat, "ids": ids}
        )
    }
