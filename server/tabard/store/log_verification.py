"""Verifies a stored world by folding its log from nothing, and repairs its snapshots."""

from dataclasses import dataclass, field
from functools import partial

from pydantic import ValidationError
from sqlmodel import col, delete, func, select

from tabard.engine.entries import Change, Entry, Event
from tabard.engine.folding import apply_events, fold
from tabard.engine.reverting import differing_keys, find_record
from tabard.engine.state import State
from tabard.formats.packed_entries import CORRUPT_ENTRY_ERRORS, PackedEntry
from tabard.formats.upload_names import is_sound_name
from tabard.store import chat_messages, snapshots, worlds
from tabard.store.sql.tables import EntryRow, SnapshotRow, WorldRow
from tabard.store.storage import Storage
from tabard.store.transfer.consistent_read import (
    ConsistentRead,
    Progress,
    ignore_progress,
    read_consistently,
    with_progress,
)
from tabard.systems.registry import rulebook

_MAX_LISTED_FAULTS = 50


@dataclass(slots=True)
class VerificationReport:
    """What a verification counted, and the faults that it found."""

    entries: int
    snapshots: int = 0
    pictures: int = 0
    sounds: int = 0
    faults: list[str] = field(default_factory=list)
    """The first faults that remain, as sentences."""
    untold: int = 0
    """How many more faults there are."""
    repairable: int = 0
    """How many of the faults a repair would mend."""
    repaired: int = 0
    """How many snapshots were written or removed."""


def verify(
    storage: Storage, world: str, *, repair: bool = False, progress: Progress = ignore_progress
) -> VerificationReport:
    """Check a world's log, snapshots and uploads against each other.

    A repair touches snapshots alone, and none that comes after a fault in the log.
    """
    return read_consistently(storage, world, lambda source: _Verifier(source, repair).run(progress))


class _Verifier:
    def __init__(self, source: ConsistentRead, repair: bool) -> None:
        self._source, self._repair = source, repair
        self._database, self._rules = source.storage.database, rulebook(source.manifest.system)
        self._report = VerificationReport(source.manifest.head)
        self._log_trusted = True
        """False past a fault in the log, where a snapshot may be right and the log wrong."""

    @property
    def _may_repair(self) -> bool:
        return self._repair and self._log_trusted

    def run(self, progress: Progress) -> VerificationReport:
        head, stored = self._report.entries, self._stored_snapshots()
        state: State | None = State()
        named, previous, covered = dict[str, int](), 0, 0
        for packed in with_progress(self._source.packed_entries(head), head, progress):
            if packed.seq != previous + 1:
                self._record_gap(previous + 1, packed.seq - 1)
                state = None
            previous = packed.seq
            for name in packed.uploads():
                named.setdefault(name, packed.seq)
            state = state and self._fold(state, packed)
            if state and state.seq in stored:
                covered = state.seq
                self._check_snapshot(state)
            elif state and self._may_repair and state.seq >= covered + snapshots.INTERVAL_ENTRIES:
                covered = state.seq
                self._save_snapshot(state)
        if previous != head:
            self._record_gap(previous + 1, head)
        self._report.sounds = sum(map(is_sound_name, named))
        self._report.pictures = len(named) - self._report.sounds
        for name, seq in named.items():
            if self._source.read_upload(name) is None:
                what = "sound" if is_sound_name(name) else "picture"
                self._record_fault(
                    f"The {what} {name}, named by entry {seq}, is missing or damaged."
                )
        self._check_beyond_head()
        if self._report.repaired:
            self._make_servers_reload()
        return self._report

    def _record_fault(self, sentence: str) -> None:
        if len(self._report.faults) < _MAX_LISTED_FAULTS:
            self._report.faults.append(sentence)
        else:
            self._report.untold += 1

    def _record_log_fault(self, sentence: str) -> None:
        self._record_fault(sentence)
        self._log_trusted = False

    def _record_gap(self, first: int, last: int) -> None:
        which = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
        self._record_log_fault(f"{which} missing, so nothing later can be folded.")

    def _fold(self, state: State, packed: PackedEntry) -> State | None:
        try:
            entry = packed.unpack()
            self._check_prior_values(state, entry)
            return fold(self._rules, state, entry)
        except CORRUPT_ENTRY_ERRORS as error:
            self._record_log_fault(
                f"Entry {packed.seq} cannot be folded, nor any later one: {_describe_error(error)}."
            )
            return None

    def _check_prior_values(self, state: State, entry: Entry) -> None:
        last: Change | None = None
        for change in entry.changes:
            if last:
                state = apply_events(self._rules, state, [Event("", (last,))])
            last = change
            if mismatch := _describe_mismatch(state, change):
                self._record_log_fault(
                    f"Entry {entry.seq} expects {change.collection} {change.id} {mismatch}."
                )

    def _stored_snapshots(self) -> set[int]:
        """List the seqs of the snapshots to check. One of another format is never read."""
        query = select(SnapshotRow.seq).filter_by(world=self._source.world, format=snapshots.FORMAT)
        with self._database.reading() as session:
            return set(session.exec(query))

    def _check_snapshot(self, state: State) -> None:
        self._report.snapshots += 1
        with self._database.reading() as session:
            row = session.get(SnapshotRow, (self._source.world, state.seq))
            sent = partial(chat_messages.of_entries, session, self._source.world)
            try:
                held = snapshots.unpack(self._rules, state.seq, row.state, sent) if row else state
                difference = _describe_difference(state, held)
            except (*snapshots.DAMAGE_ERRORS, *CORRUPT_ENTRY_ERRORS):
                difference = "cannot be read"
            self._source.require_same_edition(session)
        if difference and self._may_repair:
            self._save_snapshot(state)
        elif difference:
            self._report.repairable += self._log_trusted
            self._record_fault(f"The snapshot at entry {state.seq} {difference}.")

    def _save_snapshot(self, state: State) -> None:
        packed = snapshots.pack(state)
        with self._database.writing() as session:
            snapshots.save(session, self._source.world, self._source.edition, state.seq, packed)
        self._report.repaired += 1

    def _check_beyond_head(self) -> None:
        """Look for rows past the head, read in the same statement since play may move it."""
        world = self._source.world
        head = select(WorldRow.head).where(WorldRow.id == world).scalar_subquery()
        ahead = col(SnapshotRow.world) == world, col(SnapshotRow.seq) > head
        with self._database.reading() as session:
            query = select(func.min(EntryRow.seq)).filter_by(world=world)
            entry = session.exec(query.where(col(EntryRow.seq) > head)).one()
            beyond_head = session.exec(select(SnapshotRow.seq).where(*ahead)).all()
            self._source.require_same_edition(session)
        if entry is not None:
            self._record_fault(
                f"Entry {entry} lies past the world's head, so no new one can be written."
            )
        elif beyond_head and self._may_repair:
            with self._database.writing() as session:
                self._report.repaired += session.exec(delete(SnapshotRow).where(*ahead)).rowcount
        else:
            for seq in beyond_head:
                self._report.repairable += self._log_trusted
                self._record_fault(f"The snapshot at entry {seq} lies past the end of the log.")

    def _make_servers_reload(self) -> None:
        """Raise the edition: a server that started from a wrong snapshot would write wrong ones."""
        with self._database.writing() as session:
            worlds.bump_roster_version(session, self._source.world)
            worlds.row(session, self._source.world).edition += 1


def _describe_mismatch(state: State, change: Change) -> str | None:
    record, before = find_record(state, change[:2]), change.before
    if record is None:
        return None if before is None else "to exist, but it does not"
    if before is None:
        return "to be new, but it exists"
    found = record.model_dump(mode="json", include=set(before))
    # A field that a later version has dropped is in old entries only.
    fields = sorted(name for name, value in found.items() if value != before[name])
    return f"to have had another {', '.join(fields)}" if fields else None


def _describe_difference(folded: State, held: State) -> str | None:
    if keys := sorted(differing_keys(folded, held)):
        more = f" and {len(keys) - 3} more" if len(keys) > 3 else ""
        return f"differs from the log in {', '.join(map(' '.join, keys[:3]))}{more}"
    if folded.feed != held.feed:
        return "differs from the log in its messages"
    return "differs from the log in its time" if folded.time != held.time else None


def _describe_error(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return f"it holds an invalid {error.title}"
    if isinstance(error, KeyError):
        return f"it names {error}, which does not exist"
    return f"it cannot be read ({error or type(error).__name__})"
