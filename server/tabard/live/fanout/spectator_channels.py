"""The spectators' channels. They merge changes, and let play go on between chunks of sockets."""

import asyncio
import time
from dataclasses import replace
from typing import NamedTuple

from sqlmodel import Session

from tabard.engine.entries import TouchedKeys
from tabard.engine.reverting import differing_keys
from tabard.engine.seats import Seat
from tabard.engine.state import State
from tabard.engine.views import Transition
from tabard.live.fanout.audience_channels import Channel
from tabard.live.fanout.connections import Connection
from tabard.live.fanout.packets import DeltaPacketCache
from tabard.live.fanout.screenings import ScreeningFrame
from tabard.live.scheduler import Scheduler
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.withheld_ranges import last_replayable_seq, replay_restrictions
from tabard_protocol.messages import Hand, Ping, Presence


class SpectatorChannel(Channel):
    def __init__(
        self, ledger: WorldReplica, seat: Seat, presence: Presence, traffic: Scheduler
    ) -> None:
        super().__init__(ledger, seat.audience, presence)
        self._flush_due = asyncio.Event()
        self._task = asyncio.create_task(self._run(traffic))

    def advance(self, passage: Transition, deltas: DeltaPacketCache) -> None:
        self._accumulate(passage)

    def flush(self) -> None:
        self._flush_due.set()

    def close(self) -> None:
        super().close()
        self._task.cancel()

    async def _run(self, traffic: Scheduler) -> None:
        while True:
            await self._flush_due.wait()
            self._flush_due.clear()
            began = time.monotonic()
            if await self._prepare_broadcast():
                for _ in self._broadcast():
                    await traffic.yield_to_play()
            await asyncio.sleep(began + traffic.spectator_interval - time.monotonic())

    async def _prepare_broadcast(self) -> bool:
        return True


class _DelayedPosition(NamedTuple):
    horizon: int
    withholding: object
    state: State
    touched: TouchedKeys
    next_due: int
    """When the next entry may be shown, if there is one."""


class DelayedSpectatorChannel(SpectatorChannel):
    """It follows the stored log from behind, so the delay outlives reconnects and restarts."""

    def __init__(
        self,
        ledger: WorldReplica,
        clerk: AsyncDatabase,
        seat: Seat,
        presence: Presence,
        traffic: Scheduler,
    ) -> None:
        super().__init__(ledger, seat, presence, traffic)
        self._db = clerk
        self._seat = seat
        self._position: _DelayedPosition | None = None
        self._start_from(State())

    def join(self, viewer: Connection, since: int | None = None) -> None:
        super().join(viewer)

    def advance(self, passage: Transition, deltas: DeltaPacketCache) -> None:
        """It only looks when that falls due. Cursors and showings are none of its business."""
        self.flush()

    def queue_gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        pass

    def set_screening(self, showing: ScreeningFrame | None) -> None:
        pass

    def restart(self) -> None:
        self._position = None
        self._start_from(State())

    async def _prepare_broadcast(self) -> bool:
        ledger, former = self._replica, self._position
        early = former and ledger.environment.now() < former.next_due
        if former and early and former.withholding == replay_restrictions(ledger.state):
            self.flush()
            return True
        basis = ledger.roster.edition, replay_restrictions(ledger.state)
        try:
            reached = await self._db.read(self._read_position, basis[1])
        except Exception as error:
            self._fail(error)
            return False
        if basis[0] != ledger.roster.edition:
            return False
        if reached.withholding != replay_restrictions(ledger.state):
            self.flush()
            return False
        self._position = reached
        if (
            former
            and former.withholding == reached.withholding
            and former.horizon <= reached.horizon
        ):
            self._latest_state, self._touched = reached.state, set(reached.touched)
        else:
            self._start_from(reached.state)
        if reached.horizon < self._replica.state.seq:
            self.flush()
        return True

    def _read_position(self, session: Session, ruled: object) -> _DelayedPosition:
        chronicle, former = self._replica.history_reader(session, self._seat), self._position
        # Within a preparation the records stand still, but the stream goes on with its messages.
        seq = last_replayable_seq(chronicle.withheld, chronicle.max_seq)
        state = replace(chronicle.state_at(seq), seq=seq)
        touched = differing_keys(former.state, state) if former else frozenset()
        following = next(chronicle.log.entries(chronicle.max_seq + 1, chronicle.max_seq + 1), None)
        due = following.time + self._seat.delay_ms if following else 0
        return _DelayedPosition(chronicle.max_seq, ruled, state, touched, due)
