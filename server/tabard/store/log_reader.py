"""Rebuilds any past state of a stored world, from the nearest snapshot or state in memory."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from tabard.engine.entries import Entry
from tabard.engine.features import Rulebook
from tabard.engine.folding import fold
from tabard.engine.seq_ranges import SeqRanges, symmetric_difference
from tabard.engine.state import State
from tabard.store import entries, snapshots
from tabard_protocol.refusals import Refusal

_SNAPSHOT_COST_ENTRIES = 128
"""Folding this many entries costs about as much as reading a snapshot."""
_STEP_BACK_ENTRIES = 64
"""A seek also keeps the state this far before it, for a reader who then steps back."""


def fold_next(rules: Rulebook, state: State, entry: Entry) -> State:
    """Return the state after a stored entry, or refuse because the log is damaged."""
    if entry.seq != state.seq + 1:
        raise Refusal("log_damaged", seq=state.seq + 1)
    try:
        return fold(rules, state, entry)
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("log_damaged", seq=entry.seq) from error


@dataclass(frozen=True, slots=True)
class StoredLogReader:
    """Reads one world's entries and past states, within one session."""

    session: Session
    world: str
    rules: Rulebook
    recent: Sequence[State]
    seek_cache: deque[State]
    """The states last sought, shared by a world's readers: most seeks are near the last."""
    damaged_snapshots: set[int]
    """The snapshots that could not be read."""

    def state(self, seq: int) -> State:
        held = (known for known in (*self.recent, *self.seek_cache.copy()) if known.seq <= seq)
        state = max(held, key=lambda known: known.seq, default=State())
        if state.seq == seq:
            return state
        if seq - state.seq > _SNAPSHOT_COST_ENTRIES:
            where = self.session, self.rules, self.world
            state = snapshots.latest(*where, seq, self.damaged_snapshots, state.seq) or state
        for entry in self.entries(state.seq + 1, seq):
            if state.seq == seq - _STEP_BACK_ENTRIES:
                self.seek_cache.append(state)
            state = fold_next(self.rules, state, entry)
        if state.seq != seq:
            if any(known.seq >= seq for known in self.recent):
                raise Refusal("log_damaged", seq=state.seq + 1)
            raise Refusal("entry_not_found", seq=seq)
        self.seek_cache.append(state)
        return state

    def entries(
        self,
        first: int,
        last: int,
        *,
        backwards: bool = False,
        seat: str | None = None,
        excluding: Collection[str] = (),
        mentioning: Collection[str] = (),
    ) -> Iterator[Entry]:
        return entries.read(
            self.session,
            self.world,
            first,
            last,
            backwards=backwards,
            seat=seat,
            excluding=excluding,
            mentioning=mentioning,
        )

    def flips(self, after: int, last: int) -> SeqRanges:
        """Return the seqs that are flipped an odd number of times by entries past `after`."""
        return symmetric_difference(
            entries.reversals(self.session, self.world, after + 1, last).values()
        )
