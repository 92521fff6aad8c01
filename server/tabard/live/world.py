"""A running world: decide, commit, and only then tell."""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from tabard.engine.batches import AppliedEntry, DecidedBatch, Receipt, Receipts
from tabard.engine.commands import CommandRequest
from tabard.engine.entries import Entry
from tabard.engine.seats import HOST_SEAT
from tabard.engine.state import State
from tabard.live.cluster import write_backoff
from tabard.live.cluster.messages import (
    BackoffRequest,
    ClusterMessage,
    GestureMessage,
    NodePresence,
    Publish,
)
from tabard.live.errors import STORAGE_ERRORS, as_refusal
from tabard.live.fanout.rooms import Room
from tabard.live.scheduler import Scheduler
from tabard.live.timers import Timers
from tabard.live.tuning import Tuning
from tabard.store import log, snapshots
from tabard.store.sql.async_database import AsyncDatabase, CommitInDoubt
from tabard.store.world_replica import WorldReplica
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)

_MAX_BATCH_COMMANDS = 128
_MAX_DECIDE_SECONDS = 0.01
"""Seconds after which a batch takes no more commands, so that other worlds get their turn."""
_MAX_COMMIT_ATTEMPTS = 60
_MAX_EARLY_MESSAGES = 1000
_APPEND_RETRY_SECONDS = 0.1


class _QueuedCommand(NamedTuple):
    request: CommandRequest
    link: str | None
    """None for the server's own."""
    answer: Callable[[Receipt | Refusal], None]
    heavy: bool


class LiveWorld:
    def __init__(
        self,
        ledger: WorldReplica,
        clerk: AsyncDatabase,
        tuning: Tuning,
        traffic: Scheduler,
        say: Publish,
    ) -> None:
        self.replica = ledger
        self.room = Room(ledger, clerk, tuning, traffic, say)
        self.end_reason: Refusal | None = None
        """Why this copy can no longer be played, such as a deletion or a newer version's entry."""
        self.closing = False
        """The server is stopping."""
        self._db = clerk
        self._tuning = tuning
        self._scheduler = traffic
        self._publish = say
        self._queue: deque[_QueuedCommand] = deque()
        # Held from deciding to telling, so that the ledger moves for one reason at a time.
        self._replica_lock = asyncio.Lock()
        self._queue_task: asyncio.Task[None] | None = None
        self._snapshot_task: asyncio.Task[None] | None = None
        self._catch_up_task: asyncio.Task[None] | None = None
        self._behind = False
        self._early_messages: deque[tuple[str, NodePresence | GestureMessage]] = deque(
            maxlen=_MAX_EARLY_MESSAGES
        )
        """What other nodes have said of a state that this one has yet to reach."""
        self._backoff = write_backoff.WriteBackoff()
        self._backoff_requested = False
        self._timers = Timers(ledger, tuning.snooze)
        self._timer_in_flight = False
        self._snapshot_if_due()

    def submit(
        self, request: CommandRequest, link: str | None, answer: Callable[[Receipt | Refusal], None]
    ) -> bool:
        """False, and no answer, while the server is stopping: the sender will resend elsewhere."""
        if not self.closing:
            self._enqueue(_QueuedCommand(request, link, answer, heavy=False))
        return not self.closing

    async def execute(self, request: CommandRequest, link: str, *, heavy: bool = False) -> Receipt:
        """A `heavy` request, such as a whole map, is decided alone and in a thread."""
        answers: asyncio.Queue[Receipt | Refusal] = asyncio.Queue()
        self._enqueue(_QueuedCommand(request, link, answers.put_nowait, heavy))
        if isinstance(answer := await answers.get(), Refusal):
            raise answer
        return answer

    def tick(self, now: int) -> None:
        """Send the first command whose time has come, such as a prompt's timeout."""
        self._snapshot_if_due()
        if not self._timer_in_flight and (alarm := self._timers.next_due(now)):
            self._timer_in_flight = True
            request = CommandRequest(HOST_SEAT, alarm.id, alarm.name, alarm.args)
            self.submit(request, None, partial(self._on_timer_done, alarm.id))

    def on_cluster_message(self, node: str, word: ClusterMessage) -> None:
        if isinstance(word, BackoffRequest):
            self._backoff.record_request(node, word.seconds)
        else:
            self._early_messages.append((node, word))
            self._deliver_early_messages()
            if self._early_messages:
                self.schedule_catch_up()

    def schedule_catch_up(self) -> None:
        """Catch up soon."""
        self._behind = True
        if self._catch_up_task is None or self._catch_up_task.done():
            self._catch_up_task = asyncio.create_task(self._catch_up_loop())

    async def catch_up(self) -> None:
        """Follow what has been written from elsewhere: entries, seats, links, or a deletion."""
        async with self._replica_lock:
            try:
                if news := await self._db.read(log.read_updates, self.replica.version):
                    await self._apply_updates(news)
            except STORAGE_ERRORS:
                raise
            except Exception as error:
                self._end(error)

    async def drain(self) -> None:
        """Wait until nothing is left to write."""
        while tasks := [
            task
            for task in (self._queue_task, self._snapshot_task, self._catch_up_task)
            if task and not task.done()
        ]:
            await asyncio.wait(tasks)

    def _end(self, error: Exception) -> None:
        self.end_reason = as_refusal(error)
        self.room.close(self.end_reason)

    def _on_timer_done(self, id: str, answer: Receipt | Refusal) -> None:
        self._timer_in_flight = False
        outage = isinstance(answer, Refusal) and answer.code.startswith("storage_")
        self._timers.pause(id, longer=not outage)

    async def _catch_up_loop(self) -> None:
        while self._behind and not self.end_reason and not self.closing:
            self._behind = False
            try:
                await self.catch_up()
            except STORAGE_ERRORS as error:
                logger.debug("A world could not be followed; the next poll tries again: %s", error)

    def _deliver_early_messages(self) -> None:
        while self._early_messages and self.replica.version.covers(self._early_messages[0][1].mark):
            self.room.on_cluster_message(*self._early_messages.popleft())

    def _enqueue(self, waiting: _QueuedCommand) -> None:
        if not self.room.is_watched:
            waiting = waiting._replace(request=replace(waiting.request, unwatched=True))
        heavy = waiting.heavy or self.replica.rules.is_heavy(waiting.request.name)
        self._queue.append(waiting._replace(heavy=True) if heavy else waiting)
        if self._queue_task is None or self._queue_task.done():
            self._queue_task = asyncio.create_task(self._process_queue())

    async def _process_queue(self) -> None:
        while self._queue:
            self._scheduler.record_activity(self.replica.world)
            await self._backoff.wait()
            async with self._replica_lock:
                count = min(len(self._queue), _MAX_BATCH_COMMANDS)
                waiting = [self._queue.popleft() for _ in range(count)]
                with self._scheduler:
                    batch = await self._commit_or_refuse(waiting)
                    if self._backoff_requested:
                        self._request_backoff(0)
                    self._apply_and_answer(waiting, batch)
                if batch.steps:
                    self._publish(self.replica.version)
            self._snapshot_if_due()

    async def _commit_or_refuse(self, waiting: list[_QueuedCommand]) -> DecidedBatch:
        """One answer for each of those that are left in `waiting`, whatever happens."""
        known: dict[tuple[str, str], Receipt] = {}
        try:
            return await self._commit(waiting, known)
        except Exception as error:
            if len(waiting) > 1 and not isinstance(error, Refusal | OperationalError | OSError):
                # One of them may be at fault, with a value that cannot be stored.
                self._queue.extendleft(one._replace(heavy=True) for one in reversed(waiting))
                waiting.clear()
                return DecidedBatch()
            batch, refusal = DecidedBatch(), as_refusal(error)
            for request in (one.request for one in waiting):
                done = known.get(request.key)
                same = done and done.args_hash == request.args_hash
                batch.answers.append(done if done and same else refusal)
            return batch

    async def _commit(
        self, waiting: list[_QueuedCommand], known: dict[tuple[str, str], Receipt]
    ) -> DecidedBatch:
        """Decide and append, again after each conflict. `waiting` ends as what was decided.

        Refusals are checked against the store too: one decided on an outdated world, or on a
        command that was in fact already done, would be wrong.
        """
        for attempt in range(_MAX_COMMIT_ATTEMPTS):
            started, links = time.monotonic(), self.replica.roster.links
            for revoked in [one for one in waiting if one.link and one.link not in links]:
                waiting.remove(revoked)
                self._answer(revoked, Refusal("link_invalid"))
            batch = await self._decide(waiting, known)
            unknown = {one.request.key for one in waiting} - known.keys()
            if entries := [step.entry for step in batch.steps]:
                news = await self._append(entries, unknown)
            else:
                news = await self._db.read(log.read_updates, self.replica.version, unknown)
            if news is None:
                return batch
            if attempt:
                self._request_backoff(0.1 + 3 * (time.monotonic() - started))
            known |= news.receipts
            await self._apply_updates(news)
            await asyncio.sleep(random.uniform(0, attempt / 1000))
        raise Refusal("storage_failed")

    def _request_backoff(self, seconds: float) -> None:
        self._backoff_requested = seconds > 0
        self._publish(
            BackoffRequest(
                mark=self.replica.version, seconds=min(seconds, write_backoff.MAX_BACKOFF_SECONDS)
            )
        )

    async def _append(self, entries: list[Entry], keys: log.CommandKeys) -> log.Updates | None:
        """If the connection breaks, the same append is sent again: one alone can go through.

        Merely looking would not do, since the first may still be on its way.
        """
        appending = self.replica.version, entries, keys
        try:
            return await self._db.append(*appending)
        except CommitInDoubt as error:
            logger.warning("A commit is in doubt: %s", error, extra={"world": self.replica.world})
        deadline = time.monotonic() + self._tuning.doubt
        while True:
            try:
                news = await self._db.append(*appending)
            except STORAGE_ERRORS:
                if self.closing or time.monotonic() > deadline:
                    raise Refusal("storage_unsure") from None
                while self._queue:
                    self._answer(self._queue.popleft(), Refusal("storage_failed"))
                await asyncio.sleep(_APPEND_RETRY_SECONDS)
            else:
                return None if news and news.entries[: len(entries)] == entries else news

    async def _decide(self, waiting: list[_QueuedCommand], known: Receipts) -> DecidedBatch:
        """What there is no time for goes from `waiting` back to the queue."""
        if waiting and waiting[0].heavy:
            alone = [waiting[0].request]
            batch = await self._db.read(lambda session: self.replica.decide(alone, known, session))
        else:
            deadline = time.monotonic() + _MAX_DECIDE_SECONDS
            rest = takewhile(lambda w: not w.heavy and time.monotonic() < deadline, waiting[1:])
            batch = self.replica.decide((one.request for one in chain(waiting[:1], rest)), known)
        while len(waiting) > len(batch.answers):
            self._queue.appendleft(waiting.pop())
        return batch

    def _apply_and_answer(self, waiting: list[_QueuedCommand], batch: DecidedBatch) -> None:
        steps = deque(batch.steps)
        for one, answer in zip(waiting, batch.answers, strict=True):
            if isinstance(answer, Exception):
                self._answer(one, as_refusal(answer))
                continue
            if steps and steps[0].entry.seq == answer.seq:
                self.replica.advance(steps[0])
                self._broadcast(steps.popleft())
            self._answer(one, answer)

    def _broadcast(self, *steps: AppliedEntry) -> None:
        try:
            self.room.broadcast(*steps)
        except Exception as error:
            # Its sockets may have missed these. They come back, and resend what is unanswered.
            self._end(error)

    def _answer(self, one: _QueuedCommand, answer: Receipt | Refusal) -> None:
        try:
            one.answer(answer)
        except Exception as error:
            self._end(error)

    async def _apply_updates(self, news: log.Updates) -> None:
        ledger = self.replica
        if news.rolled_back:
            logger.warning("A world was restored while in play.", extra={"world": ledger.world})
            await self._db.write(log.adopt_rollback, ledger.version, ledger.roster.edition)
        if news.rolled_back or ledger.is_outdated_by(news):
            ledger.replace_with(await self._db.read(WorldReplica, ledger.world, ledger.environment))
            self.room.restart()
        else:
            steps = self.replica.apply_updates(news)
            # The revoked leave first, so that they are told nothing that came after.
            if news.roster:
                self.room.on_roster_changed()
            self._broadcast(*steps)
        self._deliver_early_messages()

    def _snapshot_if_due(self) -> None:
        ledger = self.replica
        due = ledger.state.seq - ledger.snapshot_seq >= self._tuning.snapshot_every
        if (due or ledger.damaged_snapshots) and (
            self._snapshot_task is None or self._snapshot_task.done()
        ):
            states, ledger.unsaved_snapshots = (
                [*ledger.unsaved_snapshots, *[ledger.state] * due],
                [],
            )
            if due:
                ledger.snapshot_seq = ledger.state.seq
            self._snapshot_task = asyncio.create_task(
                self._write_snapshots(states, ledger.roster.edition)
            )

    async def _write_snapshots(self, states: list[State], edition: int) -> None:
        ledger = self.replica
        damaged = sorted(ledger.damaged_snapshots.copy())
        try:
            for state in reversed(states):
                await self._save_snapshot(state, edition)
            for seq in damaged:
                await self._save_snapshot(
                    await self._db.read_history(partial(self._state_at, seq)), edition
                )
        except Exception:
            logger.exception("A snapshot could not be saved; the log is unaffected.")
        finally:
            ledger.damaged_snapshots.difference_update(damaged)

    def _state_at(self, seq: int, session: Session) -> State:
        return self.replica.log_reader(session).state(seq)

    async def _save_snapshot(self, state: State, edition: int) -> None:
        packed = await asyncio.to_thread(snapshots.pack, state)
        await self._db.write_statement(
            snapshots.save, self.replica.world, edition, state.seq, packed
        )
