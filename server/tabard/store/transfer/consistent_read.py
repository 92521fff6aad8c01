"""Reads a whole world as of one entry, in short transactions, while play goes on.

Only an erasure changes what is already in the log, so the edition is all there is to watch.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from sqlmodel import Session, col, select

from tabard.formats.archives import ArchivedSeat, ArchiveManifest, is_intact
from tabard.formats.packed_entries import PackedEntry
from tabard.formats.upload_names import content_name, name_extension
from tabard.store import worlds
from tabard.store.entries import read_packed, require_contiguous
from tabard.store.sql.tables import SeatRow, WorldRow
from tabard.store.storage import Storage
from tabard_protocol.refusals import Refusal

T = TypeVar("T")
Progress = Callable[[float], object]
"""A callback that is given the share that is done. It may raise, to stop the work."""

_ENTRIES_PER_CHUNK = 500
_MAX_ATTEMPTS = 5


class _LogRewritten(Exception):
    pass


def ignore_progress(share: float) -> None:
    """Do nothing with the progress of work that nobody watches."""


@dataclass(frozen=True, slots=True)
class ConsistentRead:
    """A world's entries and uploads, as of the head and the edition at which the read began."""

    storage: Storage
    world: str
    edition: int
    manifest: ArchiveManifest

    def require_same_edition(self, session: Session) -> None:
        """Start the work again unless all that was read before now is of one edition."""
        if worlds.row(session, self.world).edition != self.edition:
            raise _LogRewritten

    def packed_entries(self, last: int) -> Iterator[PackedEntry]:
        """Yield the stored entries up to `last`, even if some are missing."""
        for first in range(1, last + 1, _ENTRIES_PER_CHUNK):
            with self.storage.database.reading() as session:
                entries = read_packed(
                    session, self.world, first, min(last, first + _ENTRIES_PER_CHUNK - 1)
                )
                self.require_same_edition(session)
            yield from entries

    def contiguous_entries(self, last: int, progress: Progress) -> Iterator[PackedEntry]:
        return with_progress(require_contiguous(self.packed_entries(last), 1, last), last, progress)

    def read_upload(self, name: str) -> bytes | None:
        """Read an upload, or return None if its file is missing or damaged."""
        path = self.storage.folder_of(name).stored_path(name)
        try:
            data = path.read_bytes() if path else b""
        except FileNotFoundError:
            return None
        return data if is_intact(name, data) else None

    def read_stripped_upload(self, name: str) -> tuple[str, bytes] | None:
        """Return an upload's name and bytes once its metadata is cut, or None if it is unusable."""
        folder = self.storage.folder_of(name)
        if (data := self.read_upload(name)) is None:
            return None
        try:
            path = folder.served_path(name)
            if path is None or path == folder.stored_path(name):
                return (name, data) if path else None
            data = path.read_bytes()
        except (Refusal, FileNotFoundError):
            return None
        return content_name(data, name_extension(name)), data


def read_consistently(storage: Storage, world: str, work: Callable[[ConsistentRead], T]) -> T:
    """Run `work`, and again from its start if an erasure comes meanwhile."""
    for _ in range(_MAX_ATTEMPTS):
        try:
            return work(_begin_read(storage, world))
        except _LogRewritten:
            continue
    raise Refusal("storage_failed")


def with_progress(
    entries: Iterable[PackedEntry], last: int, progress: Progress
) -> Iterator[PackedEntry]:
    for entry in entries:
        if entry.seq % 100 == 1:
            progress(entry.seq / last)
        yield entry


def _begin_read(storage: Storage, world: str) -> ConsistentRead:
    with storage.database.reading() as session:
        row = session.exec(select(WorldRow).where(WorldRow.id == world, worlds.IS_COMPLETE)).first()
        if row is None:
            raise Refusal("world_not_found", name=world)
        # After the head, so that every seat that the log names is among them.
        rows = session.exec(select(SeatRow).filter_by(world=world).order_by(col(SeatRow.order)))
        seats = tuple(ArchivedSeat.model_validate(seat, from_attributes=True) for seat in rows)
        fields = row.model_dump(include=set(ArchiveManifest.model_fields))
        return ConsistentRead(storage, world, row.edition, ArchiveManifest(**fields, seats=seats))
