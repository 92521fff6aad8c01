"""Erasure: the one thing that rewrites a stored log.

The log is searched in a read transaction, so that the write, which every table on SQLite waits
for, holds only the rows that change and a look at those that came meanwhile.
"""

import logging
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgpack
from sqlalchemy import Executable, bindparam
from sqlmodel import Session, col, delete, select, update

from tabard.referee.mentions import Mention
from tabard.referee.redactions import NameRedaction, PictureRedaction, Redaction, tombstone
from tabard.store import entries, library, snapshots, worlds
from tabard.store.database import Database
from tabard.store.storage import Storage
from tabard.store.tables import EntryRow, MessageRow, SeatRow, SnapshotRow, WorldRow
from tabard.systems.registry import system_or_absent
from tabard_protocol.api import Erasure, ErasureReport
from tabard_protocol.records import MessageView
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)

_SOME_DICE = msgpack.packb([0])
"""In place of the faces: a player still may not undo the entry."""
_KEPT_RESULTS = {"id", "ids", "seq", "blind", "referred"}
_PURGE_ATTEMPTS = 50


@dataclass(slots=True)
class _Rewriting:
    """The rows that an erasure changes, as they will be."""

    world: str
    edition: int
    redaction: Redaction | None
    head: int = 0
    events: dict[int, bytes] = field(default_factory=dict)
    bodies: dict[tuple[int, str], bytes] = field(default_factory=dict)
    states: dict[int, bytes | None] = field(default_factory=dict)
    """None for a snapshot that cannot be read, and so is dropped."""
    searched: set[int] = field(default_factory=set)
    """Snapshots, which are not written in order."""

    @property
    def changed(self) -> set[int]:
        return {*self.events, *(seq for seq, _ in self.bodies)}

    def search(self, session: Session, head: int) -> None:
        """Whatever has been stored since the last call."""
        if redaction := self.redaction:
            self._search_log(session, redaction, head)
            self._search_snapshots(session, redaction)
        self.head = head

    def _search_log(self, session: Session, redaction: Redaction, head: int) -> None:
        logged = select(EntryRow.seq, EntryRow.events).where(
            EntryRow.world == self.world, col(EntryRow.seq).between(self.head + 1, head)
        )
        for seq, packed in _streamed(session, logged):
            if events := _redacted(packed, redaction, partial(_events, redaction)):
                self.events[seq] = events
        sent = select(MessageRow.seq, MessageRow.id, MessageRow.body).where(
            MessageRow.world == self.world, col(MessageRow.seq).between(self.head + 1, head)
        )
        for seq, id, packed in _streamed(session, sent):
            if body := _redacted(packed, redaction, redaction.applied):
                self.bodies[seq, id] = body

    def _search_snapshots(self, session: Session, redaction: Redaction) -> None:
        ours = (SnapshotRow.world == self.world, SnapshotRow.format == snapshots.FORMAT)
        for seq in set(session.exec(select(SnapshotRow.seq).where(*ours))) - self.searched:
            self.searched.add(seq)
            stored = session.exec(select(SnapshotRow.state).where(*ours, SnapshotRow.seq == seq))
            try:
                packed = zlib.decompress(stored.first() or b"")
                if state := _redacted(packed, redaction, partial(_state, redaction)):
                    self.states[seq] = zlib.compress(state)
            except snapshots.DAMAGE:
                self.states[seq] = None


def require_one(asked: Erasure) -> None:
    if sum(one is not None for one in (asked.message, asked.picture, asked.name)) != 1:
        raise Refusal("erasure_unclear")


def erase(storage: Storage, world: str, asked: Erasure) -> ErasureReport:
    """Durable when it returns. `purge` then clears what the database's files still hold."""
    require_one(asked)
    report = None
    while report is None:
        with storage.database.reading() as session:
            rewriting = _search(session, world, asked)
            if asked.preview:
                return _report(session, worlds.row(session, world), rewriting, asked)
        with storage.database.writing() as session:
            report = _rewrite(session, rewriting, asked)
    if asked.picture:
        library.release_picture(storage, asked.picture, world)
    return report


def purge(database: Database) -> None:
    """Empty SQLite's write-ahead log, whose old pages still hold what was erased."""
    with database.reading() as session:
        connection = session.connection()
        if connection.dialect.name != "sqlite":
            return
        # A checkpoint keeps writers out while it waits for readers, so it must not wait long.
        patience = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
        connection.exec_driver_sql("PRAGMA busy_timeout = 20").close()
        try:
            for _ in range(_PURGE_ATTEMPTS):
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar_one():
                    return
                time.sleep(0.1)
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {patience}").close()
    logger.warning("The database is busy: its files keep what was erased until Tabard stops.")


def pictures(session: Session, world: str) -> dict[str, str]:
    """Each picture that the log has ever named, the latest first, with the name of what had it."""
    names: dict[tuple[str, str], str] = {}
    found: dict[str, str] = {}
    head = worlds.row(session, world).head
    for entry in entries.read(session, world, 1, head, mentioning=["picture"]):
        for collection, id, _, after in entry.changes:
            if after and "picture" in after:
                name = names[collection, id] = after.get("name") or names.get((collection, id), "")
                if after["picture"]:
                    found[after["picture"]] = found.pop(after["picture"], name)
    return dict(reversed(found.items()))


def _search(session: Session, world: str, asked: Erasure) -> _Rewriting:
    row = worlds.row(session, world)
    rewriting = _Rewriting(world, row.edition, None)
    if asked.name:
        rewriting.redaction = NameRedaction(system_or_absent(row.system), asked.name)
    elif asked.picture:
        rewriting.redaction = PictureRedaction(asked.picture)
    else:
        query = select(MessageRow).where(MessageRow.world == world, MessageRow.id == asked.message)
        if (sent := session.exec(query).first()) is None:
            raise Refusal("message_not_found")
        left = tombstone(MessageView.model_validate(msgpack.unpackb(sent.body)))
        rewriting.bodies[sent.seq, sent.id] = msgpack.packb(left.plain())
    rewriting.search(session, row.head)
    return rewriting


def _rewrite(session: Session, rewriting: _Rewriting, asked: Erasure) -> ErasureReport | None:
    """None if another erasure came first: what was found would bring that one's back."""
    worlds.touch_roster(session, rewriting.world)
    world = worlds.row(session, rewriting.world)
    if world.edition != rewriting.edition:
        return None
    world.edition += 1
    rewriting.search(session, world.head)
    report = _report(session, world, rewriting, asked)
    for row, name in _renamed(session, world, asked.name):
        row.name = name
    _store(session, rewriting)
    if asked.message:
        _forget_outcome(session, world.id, *rewriting.changed)
    return report


def _report(
    session: Session, world: WorldRow, rewriting: _Rewriting, asked: Erasure
) -> ErasureReport:
    changed, renamed = rewriting.changed, _renamed(session, world, asked.name)
    if asked.picture and not changed:
        raise Refusal("erasure_picture_absent")
    if asked.name and not changed and not renamed:
        raise Refusal("erasure_name_absent", name=asked.name)
    seats = sum(isinstance(row, SeatRow) for row, _ in renamed)
    return ErasureReport(entries=len(changed), messages=len(rewriting.bodies), seats=seats)


def _renamed(
    session: Session, world: WorldRow, name: str | None
) -> list[tuple[WorldRow | SeatRow, str]]:
    """The rows whose own name holds this one, each with what it becomes."""
    if name is None:
        return []
    rows: list[WorldRow | SeatRow] = [world]
    rows += session.exec(select(SeatRow).where(SeatRow.world == world.id))
    mention = Mention(name)
    return [(row, new) for row in rows if (new := mention.blanked(row.name)) != row.name]


def _store(session: Session, rewriting: _Rewriting) -> None:
    def put(table: type[EntryRow | MessageRow | SnapshotRow], rows: list[Any], *more: Any) -> None:
        where = (col(table.world) == rewriting.world, col(table.seq) == bindparam("at"), *more)
        if rows:
            session.connection().execute(update(table).where(*where), rows)

    # With the hash of its arguments, a guess at what was erased could be checked.
    put(EntryRow, [{"at": seq, "args_hash": ""} for seq in sorted(rewriting.changed)])
    put(EntryRow, [{"at": seq, "events": new} for seq, new in rewriting.events.items()])
    bodies = [{"at": seq, "one": id, "body": new} for (seq, id), new in rewriting.bodies.items()]
    put(MessageRow, bodies, col(MessageRow.id) == bindparam("one"))
    put(SnapshotRow, [{"at": seq, "state": new} for seq, new in rewriting.states.items() if new])
    damaged = [seq for seq, new in rewriting.states.items() if new is None]
    unread = (col(SnapshotRow.format) != snapshots.FORMAT) | col(SnapshotRow.seq).in_(damaged)
    session.exec(delete(SnapshotRow).where(col(SnapshotRow.world) == rewriting.world, unread))


def _forget_outcome(session: Session, world: str, seq: int) -> None:
    entry = session.get_one(EntryRow, (world, seq))
    if isinstance(result := msgpack.unpackb(entry.result), dict):
        entry.result = msgpack.packb({k: v for k, v in result.items() if k in _KEPT_RESULTS})
    if msgpack.unpackb(entry.faces):
        entry.faces = _SOME_DICE


def _streamed(session: Session, query: Executable) -> Iterator[Any]:
    yield from session.connection().execute(query.execution_options(yield_per=256))


def _redacted(packed: bytes, redaction: Redaction, redact: Callable[[Any], Any]) -> bytes | None:
    """None if nothing changes."""
    if not redaction.suspects(packed):
        return None
    old = msgpack.unpackb(packed)
    return msgpack.packb(new) if (new := redact(old)) != old else None


def _events(redaction: Redaction, events: Any) -> Any:
    def change(collection: str, id: str, *sides: Any) -> Any:
        return [collection, id, *(side and redaction.applied(side) for side in sides)]

    return [[name, [change(*one) for one in changes]] for name, changes in events]


def _state(redaction: Redaction, state: Any) -> Any:
    held = state["records"].items()
    return state | {"records": {name: list(map(redaction.applied, all)) for name, all in held}}
