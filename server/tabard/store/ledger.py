"""One process's copy of a world. It holds only what is committed."""

from collections import deque
from collections.abc import Iterable

from sqlmodel import Session

from tabard.engine.batches import Batch, Receipt, Receipts, Step, decide_batch
from tabard.engine.commands import Request, Sources
from tabard.engine.entries import Entry, Touched
from tabard.engine.folding import fold
from tabard.engine.seats import HOST
from tabard.engine.state import State
from tabard.store import log, seats, snapshots
from tabard.store.tables import WorldRow
from tabard.systems.registry import rulebook
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal

REMEMBERED = 500
"""How many entries a client can miss and still catch up with a delta."""


class Ledger:
    def __init__(self, session: Session, world: str, sources: Sources) -> None:
        row = session.get(WorldRow, world)
        if row is None:
            raise Refusal("world_deleted")
        self.world = world
        self.rules = rulebook(row.system)
        self.roster = seats.roster(session, row)
        self.state = snapshots.latest(session, self.rules, world)
        self.snapshot_seq = self.state.seq
        self._sources = sources
        # Each state before an entry, with what that entry touched. They share their structure.
        self._past: deque[tuple[State, Touched]] = deque(maxlen=REMEMBERED)
        for entry in log.entries_after(session, world, self.state.seq):
            self._follow(entry)

    @property
    def mark(self) -> log.Mark:
        return log.Mark(self.world, self.state.seq, self.roster.version)

    def decide(self, requests: Iterable[Request], known: Receipts) -> Batch:
        """Changes nothing: the steps count once they are committed and passed to `advance`."""
        seats = self.roster.seats
        return decide_batch(self.rules, self.state, seats, requests, self._sources, known)

    def advance(self, step: Step) -> None:
        self._past.append((self.state, step.entry.touched))
        self.state = step.state

    def absorb(self, news: log.News) -> list[Step]:
        self.roster = news.roster or self.roster
        return [self._follow(entry) for entry in news.entries]

    def since(self, seq: int) -> tuple[State, Touched] | None:
        """The state after entry `seq` and all that was touched since, if it is remembered."""
        missed = self.state.seq - seq
        if not 0 <= missed <= len(self._past):
            return None
        steps = list(self._past)[len(self._past) - missed :]
        touched: Touched = frozenset().union(*(touched for _, touched in steps))
        return steps[0][0] if steps else self.state, touched

    def write(self, session: Session, name: str, args: Plain) -> Receipt:
        """One command as the host, within the caller's transaction.

        It catches up and decides while holding the world's lock, so a busy server cannot starve it.
        """
        session.get(WorldRow, self.world, with_for_update=True)
        if news := log.news(session, self.mark):
            self.absorb(news)
        batch = self.decide([Request(HOST, self._sources.new_id(), name, args)], {})
        (answer,) = batch.answers
        if isinstance(answer, Exception):
            raise answer
        (step,) = batch.steps
        if log.append(session, self.mark, [step.entry], ()):
            raise Refusal("storage_failed")
        self.advance(step)
        return answer

    def _follow(self, entry: Entry) -> Step:
        step = Step(entry, fold(self.rules, self.state, entry))
        self.advance(step)
        return step
