"""The log as pure code reads it. What lies behind may be a database, or a test's list."""

from collections.abc import Collection, Iterator
from typing import Protocol

from tabard.engine.entries import Entry
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import State


class LogReader(Protocol):
    def state(self, seq: int) -> State:
        """After that entry."""

    def entries(
        self,
        first: int,
        last: int,
        *,
        backwards: bool = False,
        seat: str | None = None,
        but: Collection[str] = (),
        mentioning: Collection[str] = (),
    ) -> Iterator[Entry]:
        """Those of `seat`, less the commands in `but`, whose events hold one of the ids given."""

    def flips(self, after: int, last: int) -> SeqRanges:
        """The net effect of the undos and rewinds among these entries.

        An entry from `after` on is in it if it no longer stands; an earlier one, if that changed.
        """


def entry_at(past: LogReader, seq: int) -> Entry:
    (found,) = past.entries(seq, seq)
    return found
