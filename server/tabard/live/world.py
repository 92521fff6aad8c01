"""A running world: decide, commit, and only then tell."""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import Callable
from itertools import chain, takewhile
from typing import NamedTuple

from tabard.engine.batches import Batch, Receipt, Receipts
from tabard.engine.commands import Request
from tabard.engine.seats import HOST
from tabard.engine.state import State
from tabard.live.faults import as_refusal
from tabard.live.rooms import Room
from tabard.live.tuning import Tuning
from tabard.store import log, snapshots
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)

_LARGEST_BATCH = 128
_LONGEST_DECIDING = 0.01
"""Seconds after which a batch takes no more commands, so that other worlds get their turn."""
_MOST_ATTEMPTS = 30


class _Waiting(NamedTuple):
    request: Request
    link: str | None
    """None for the server's own."""
    answer: Callable[[Receipt | Refusal], None]
    heavy: bool


class World:
    def __init__(self, ledger: Ledger, clerk: Clerk, tuning: Tuning) -> None:
        self.ledger = ledger
        self.room = Room(ledger, clerk, tuning)
        self.ended: Refusal | None = None
        """Why it can no longer be played: it was deleted, or written to by a newer version."""
        self._clerk = clerk
        self._tuning = tuning
        self._queue: deque[_Waiting] = deque()
        # Held from deciding to telling, so that the ledger moves for one reason at a time.
        self._turn = asyncio.Lock()
        self._playing: asyncio.Task[None] | None = None
        self._saving: asyncio.Task[None] | None = None
        self._ringing = False
        self._snapshot_if_due()

    def submit(
        self,
        request: Request,
        link: str | None,
        answer: Callable[[Receipt | Refusal], None],
        *,
        heavy: bool = False,
    ) -> None:
        """A `heavy` request, such as a whole map, is decided alone and in a thread."""
        heavy = heavy or self.ledger.rules.reads_past(request.name)
        self._queue.append(_Waiting(request, link, answer, heavy))
        if self._playing is None or self._playing.done():
            self._playing = asyncio.create_task(self._play())

    async def perform(self, request: Request, link: str, *, heavy: bool = False) -> Receipt:
        answers: asyncio.Queue[Receipt | Refusal] = asyncio.Queue()
        self.submit(request, link, answers.put_nowait, heavy=heavy)
        if isinstance(answer := await answers.get(), Refusal):
            raise answer
        return answer

    def ring(self, now: int) -> None:
        """Send the first command whose time has come, such as a prompt's timeout."""
        alarm = self.ledger.rules.next_alarm(self.ledger.state)
        if alarm and alarm.time <= now and not self._ringing:
            self._ringing = True
            self.submit(Request(HOST, alarm.id, alarm.name, alarm.args), None, self._rung)

    def _rung(self, _: Receipt | Refusal) -> None:
        self._ringing = False

    async def catch_up(self) -> None:
        """Follow what has been written from elsewhere: entries, seats, links, or a deletion."""
        async with self._turn:
            try:
                if news := await self._clerk.read(log.news, self.ledger.mark):
                    await self._absorb(news)
            except Refusal as refusal:
                self.ended = refusal
                self.room.close(refusal)

    async def finish(self) -> None:
        """Wait until nothing is left to write."""
        while tasks := [task for task in (self._playing, self._saving) if task and not task.done()]:
            await asyncio.wait(tasks)

    async def _play(self) -> None:
        while self._queue:
            async with self._turn:
                count = min(len(self._queue), _LARGEST_BATCH)
                waiting = [self._queue.popleft() for _ in range(count)]
                try:
                    batch = await self._commit(waiting)
                except Exception as error:
                    batch = Batch(answers=[as_refusal(error)] * len(waiting))
                self._tell(waiting, batch)
            self._snapshot_if_due()

    async def _commit(self, waiting: list[_Waiting]) -> Batch:
        """Decide and append, again after each conflict. `waiting` ends as what was decided.

        Refusals are checked against the store too: one decided on an outdated world, or on a
        command that was in fact already done, would be wrong.
        """
        known: dict[tuple[str, str], Receipt] = {}
        for attempt in range(_MOST_ATTEMPTS):
            links = self.ledger.roster.links
            for revoked in [one for one in waiting if one.link and one.link not in links]:
                waiting.remove(revoked)
                revoked.answer(Refusal("link_invalid"))
            batch = await self._decide(waiting, known)
            unknown = {one.request.key for one in waiting} - known.keys()
            if entries := [step.entry for step in batch.steps]:
                news = await self._clerk.write(log.append, self.ledger.mark, entries, unknown)
            else:
                news = await self._clerk.read(log.news, self.ledger.mark, unknown)
            if news is None:
                return batch
            known |= news.receipts
            await self._absorb(news)
            await asyncio.sleep(random.uniform(0, attempt / 500))
        raise Refusal("storage_failed")

    async def _decide(self, waiting: list[_Waiting], known: Receipts) -> Batch:
        """What there is no time for goes from `waiting` back to the queue."""
        if waiting and waiting[0].heavy:
            alone = [waiting[0].request]
            batch = await self._clerk.read(
                lambda session: self.ledger.decide(alone, known, session)
            )
        else:
            deadline = time.monotonic() + _LONGEST_DECIDING
            rest = takewhile(lambda w: not w.heavy and time.monotonic() < deadline, waiting[1:])
            batch = self.ledger.decide((one.request for one in chain(waiting[:1], rest)), known)
        while len(waiting) > len(batch.answers):
            self._queue.appendleft(waiting.pop())
        return batch

    def _tell(self, waiting: list[_Waiting], batch: Batch) -> None:
        steps = deque(batch.steps)
        for one, answer in zip(waiting, batch.answers, strict=True):
            if isinstance(answer, Exception):
                one.answer(as_refusal(answer))
                continue
            if steps and steps[0].entry.seq == answer.seq:
                self.ledger.advance(steps[0])
                self.room.tell(steps.popleft())
            one.answer(answer)

    async def _absorb(self, news: log.News) -> None:
        if self.ledger.is_outdated_by(news):
            ledger = self.ledger
            ledger.become(await self._clerk.read(Ledger, ledger.world, ledger.sources))
            self.room.restart()
            return
        steps = self.ledger.absorb(news)
        # The revoked leave first, so that they are told nothing that came after.
        if news.roster:
            self.room.roster_changed()
        self.room.tell(*steps)

    def _snapshot_if_due(self) -> None:
        ledger = self.ledger
        due = ledger.state.seq - ledger.snapshot_seq >= self._tuning.snapshot_every
        if due and (self._saving is None or self._saving.done()):
            states, ledger.unsaved = [*ledger.unsaved, ledger.state], []
            ledger.snapshot_seq = ledger.state.seq
            self._saving = asyncio.create_task(self._snapshot(states, ledger.roster.edition))

    async def _snapshot(self, states: list[State], edition: int) -> None:
        try:
            for state in reversed(states):
                packed = await asyncio.to_thread(snapshots.pack, state)
                await self._clerk.write(
                    snapshots.save, self.ledger.world, edition, state.seq, packed
                )
        except Exception:
            logger.exception("A snapshot could not be saved; the log is unaffected.")
