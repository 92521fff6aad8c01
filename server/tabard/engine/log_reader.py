"""The interface through which pure code reads the event log."""

from collections.abc import Collection, Iterator
from typing import Protocol

from tabard.engine.entries import Entry
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import State


class LogReader(Protocol):
    """Read access to a world's log, which may be in a database or in a test's list."""

    def state(self, seq: int) -> State:
        """Return the state after the entry `seq`."""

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
        """Yield the entries from `first` to `last`, both included.

        `seat` keeps only that seat's, `excluding` leaves out the commands of those names, and
        `mentioning` keeps only those whose events hold one of those ids.
        """

    def flips(self, after: int, last: int) -> SeqRanges:
        """Return the net effect of the undos and rewinds among these entries.

        An entry from `after` on is in it if it no longer stands; an earlier one, if that changed.
        """


def entry_at(log: LogReader, seq: int) -> Entry:
    (found,) = log.entries(seq, seq)
    return found
