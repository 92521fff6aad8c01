"""Folding a world's log from nothing, to see that all that is stored agrees with it."""

from dataclasses import dataclass, field
from functools import partial

from pydantic import ValidationError
from sqlmodel import col, delete, func, select, update

from tabard.engine.entries import Change, Entry, Event
from tabard.engine.folding import changed, fold
from tabard.engine.reverting import differing, find
from tabard.engine.state import State
from tabard.formats.archives import is_sound
from tabard.formats.lines import UNSOUND, Line
from tabard.store import messages, snapshots
from tabard.store.cuts import Cut, Progress, reported, steadily, unwatched
from tabard.store.storage import Storage
from tabard.store.tables import EntryRow, SnapshotRow, WorldRow
from tabard.store.worlds import touch_roster
from tabard.systems.registry import rulebook

_MOST_TOLD = 50


@dataclass(slots=True)
class Verdict:
    entries: int
    snapshots: int = 0
    pictures: int = 0
    sounds: int = 0
    faults: list[str] = field(default_factory=list)
    """The first ones that remain, in words."""
    untold: int = 0
    repairable: int = 0
    """How many of the faults a repair would mend."""
    repaired: int = 0
    """Snapshots written or removed."""


def verify(
    storage: Storage, world: str, *, repair: bool = False, progress: Progress = unwatched
) -> Verdict:
    """A repair touches snapshots alone, and none that comes after a fault in the log."""
    return steadily(storage, world, lambda cut: _Audit(cut, repair).run(progress))


class _Audit:
    def __init__(self, cut: Cut, repair: bool) -> None:
        self._cut, self._repair = cut, repair
        self._database, self._rules = cut.storage.database, rulebook(cut.manifest.system)
        self._verdict = Verdict(cut.manifest.head)
        self._trusted = True
        """Past a fault in the log, a snapshot may be the better witness."""

    def run(self, progress: Progress) -> Verdict:
        head, stored = self._verdict.entries, self._stored_snapshots()
        state: State | None = State()
        named, previous, covered = dict[str, int](), 0, 0
        for line in reported(self._cut.lines(head), head, progress):
            if line.seq != previous + 1:
                state = self._gap(previous + 1, line.seq - 1)
            previous = line.seq
            for name in line.uploads():
                named.setdefault(name, line.seq)
            state = state and self._fold(state, line)
            if state and state.seq in stored:
                covered = state.seq
                self._compare(state)
            elif (
                state and self._repair and self._trusted and state.seq >= covered + snapshots.EVERY
            ):
                covered = state.seq
                self._save(state)
        if previous != head:
            self._gap(previous + 1, head)
        self._verdict.sounds = sum(map(is_sound, named))
        self._verdict.pictures = len(named) - self._verdict.sounds
        for name, seq in named.items():
            if self._cut.upload(name) is None:
                what = "sound" if is_sound(name) else "picture"
                self._fault(f"The {what} {name}, named by entry {seq}, is missing or damaged.")
        self._look_past_the_head()
        if self._verdict.repaired:
            self._make_servers_reload()
        return self._verdict

    def _fault(self, sentence: str) -> None:
        if len(self._verdict.faults) < _MOST_TOLD:
            self._verdict.faults.append(sentence)
        else:
            self._verdict.untold += 1

    def _gap(self, first: int, last: int) -> State | None:
        which = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
        self._fault(f"{which} missing, so nothing later can be folded.")
        self._trusted = False
        return None

    def _fold(self, state: State, line: Line) -> State | None:
        try:
            entry = line.entry()
            self._check_befores(state, entry)
            return fold(self._rules, state, entry)
        except UNSOUND as error:
            self._fault(f"Entry {line.seq} cannot be folded, nor any later one: {_cause(error)}.")
            self._trusted = False
            return None

    def _check_befores(self, state: State, entry: Entry) -> None:
        last: Change | None = None
        for change in entry.changes:
            if last:
                state = changed(self._rules, state, [Event("", (last,))])
            last = change
            if amiss := _amiss(state, change):
                self._fault(f"Entry {entry.seq} expects {change.collection} {change.id} {amiss}.")
                self._trusted = False

    def _stored_snapshots(self) -> set[int]:
        """One of another format is never read, so it cannot be wrong."""
        query = select(SnapshotRow.seq).filter_by(world=self._cut.world, format=snapshots.FORMAT)
        with self._database.reading() as session:
            return set(session.exec(query))

    def _compare(self, state: State) -> None:
        self._verdict.snapshots += 1
        with self._database.reading() as session:
            row = session.get(SnapshotRow, (self._cut.world, state.seq))
            sent = partial(messages.of_entries, session, self._cut.world)
            try:
                held = snapshots.unpack(self._rules, state.seq, row.state, sent) if row else state
                difference = _difference(state, held)
            except (*snapshots.DAMAGE, *UNSOUND):
                difference = "cannot be read"
            self._cut.confirm(session)
        if difference and self._repair and self._trusted:
            self._save(state)
        elif difference:
            self._verdict.repairable += self._trusted
            self._fault(f"The snapshot at entry {state.seq} {difference}.")

    def _save(self, state: State) -> None:
        packed = snapshots.pack(state)
        with self._database.writing() as session:
            snapshots.save(session, self._cut.world, self._cut.edition, state.seq, packed)
        self._verdict.repaired += 1

    def _look_past_the_head(self) -> None:
        """Each in one statement with the head, which play may be moving."""
        world = self._cut.world
        head = select(WorldRow.head).where(WorldRow.id == world).scalar_subquery()
        ahead = col(SnapshotRow.world) == world, col(SnapshotRow.seq) > head
        with self._database.reading() as session:
            query = select(func.min(EntryRow.seq)).filter_by(world=world)
            entry = session.exec(query.where(col(EntryRow.seq) > head)).one()
            strays = session.exec(select(SnapshotRow.seq).where(*ahead)).all()
            self._cut.confirm(session)
        if entry is not None:
            self._fault(f"Entry {entry} lies past the world's head, so no new one can be written.")
        elif strays and self._repair and self._trusted:
            with self._database.writing() as session:
                self._verdict.repaired += session.exec(delete(SnapshotRow).where(*ahead)).rowcount
        else:
            for seq in strays:
                self._verdict.repairable += self._trusted
                self._fault(f"The snapshot at entry {seq} lies past the end of the log.")

    def _make_servers_reload(self) -> None:
        """One that started from a wrong snapshot would go on writing wrong ones."""
        with self._database.writing() as session:
            touch_roster(session, self._cut.world)
            this = update(WorldRow).filter_by(id=self._cut.world)
            session.exec(this.values(edition=WorldRow.edition + 1))


def _amiss(state: State, change: Change) -> str | None:
    record, before = find(state, change[:2]), change.before
    if record is None:
        return None if before is None else "to exist, but it does not"
    if before is None:
        return "to be new, but it exists"
    found = record.model_dump(mode="json", include=set(before))
    # A field that a later version has dropped is in old entries only.
    fields = sorted(name for name, value in found.items() if value != before[name])
    return f"to have had another {', '.join(fields)}" if fields else None


def _difference(folded: State, held: State) -> str | None:
    if keys := sorted(differing(folded, held)):
        more = f" and {len(keys) - 3} more" if len(keys) > 3 else ""
        return f"differs from the log in {', '.join(map(' '.join, keys[:3]))}{more}"
    if folded.feed != held.feed:
        return "differs from the log in its messages"
    return "differs from the log in its time" if folded.time != held.time else None


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return f"it holds an invalid {error.title}"
    if isinstance(error, KeyError):
        return f"it names {error}, which does not exist"
    return f"it cannot be read ({error or type(error).__name__})"
