"""A GM shows the past to the table. Each audience gets it through its own eyes; none is logged."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tabard.engine import views
from tabard.engine.entries import TouchedKeys
from tabard.engine.reverting import differing_keys
from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.environment import new_id
from tabard.live.cluster.messages import ScreeningPosition
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.withheld_ranges import last_replayable_seq, replay_restrictions
from tabard_protocol.delta_ops import Op, View
from tabard_protocol.messages import Screen, Screening
from tabard_protocol.refusals import Refusal

logger = logging.getLogger(__name__)

_PUBLIC_SEAT = Seat("", "spectator", "", "")


@dataclass(frozen=True, slots=True)
class ScreeningFrame:
    seat: str
    seq: int
    state: State
    """Without what is withheld, and without the steps of a preparation."""
    touched: TouchedKeys = frozenset()
    """Since the one before."""

    def with_changes_since(self, former: "ScreeningFrame | None") -> "ScreeningFrame":
        touched = differing_keys(former.state, self.state) if former else self.touched
        return replace(self, touched=touched)


async def prepare_screening(
    clerk: AsyncDatabase, ledger: WorldReplica, gm: Seat, asked: Screen
) -> ScreeningFrame | None:
    if gm.role != "gm":
        raise Refusal("gm_only")
    return None if asked.seq is None else await _load_frame(clerk, ledger, gm.id, asked.seq)


async def _load_frame(
    clerk: AsyncDatabase, ledger: WorldReplica, gm: str, seq: int
) -> ScreeningFrame:
    while True:
        basis = ledger.roster.edition, replay_restrictions(ledger.state)
        state = await clerk.read_history(
            lambda s: ledger.history_reader(s, _PUBLIC_SEAT).state_at(seq), "quick"
        )
        # Something may have been erased or withheld meanwhile.
        if basis == (ledger.roster.edition, replay_restrictions(ledger.state)):
            return ScreeningFrame(gm, last_replayable_seq(basis[1][0], seq), state)


class ScreeningController:
    """What a room is being shown, at the word of a GM on this node or on another."""

    def __init__(
        self,
        clerk: AsyncDatabase,
        ledger: WorldReplica,
        on_change: Callable[[ScreeningFrame | None], None],
    ) -> None:
        self.frame: ScreeningFrame | None = None
        self.node: str | None = None
        """Where the cue was given, if elsewhere."""
        self._db, self._replica, self._on_change = clerk, ledger, on_change
        self._position = ScreeningPosition()
        self._fetching: asyncio.Task[None] | None = None

    @property
    def local_position(self) -> ScreeningPosition | None:
        return self._position if self._position.seat and self.node is None else None

    def set_local(self, seat: str, showing: ScreeningFrame | None) -> None:
        self._stop_fetching()
        # With the time, so as to outrank a cue that this node has not heard yet.
        version = max(self._position.version[0] + 1, self._replica.environment.now()), new_id()
        self._position = ScreeningPosition(
            version=version, seat=seat, seq=showing.seq if showing else None
        )
        self.node = None
        self._show(showing)

    def follow_remote(self, node: str, cue: ScreeningPosition) -> None:
        if cue.version <= self._position.version:
            return
        self._position, self.node = cue, node
        if cue.seq is None:
            self.end()
        elif self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())

    def end(self) -> None:
        if self.local_position and self.frame:
            self.set_local(self._position.seat, None)
        else:
            self._stop_fetching()
            self._show(None)

    def forget_remote(self) -> None:
        """The cue's node has gone. If it comes back, so does its showing."""
        self._position, self.node = ScreeningPosition(), None
        self.end()

    def _stop_fetching(self) -> None:
        if self._fetching:
            self._fetching.cancel()
            self._fetching = None

    async def _fetch(self) -> None:
        shown = None
        try:
            while (cue := self._position) is not shown and cue.seq is not None:
                self._show(await _load_frame(self._db, self._replica, cue.seat, cue.seq))
                shown = cue
        except Exception:
            logger.exception("A screening failed.", extra={"world": self._replica.world})
            self.forget_remote()

    def _show(self, showing: ScreeningFrame | None) -> None:
        self.frame = showing and showing.with_changes_since(self.frame)
        self._on_change(self.frame)


class AudienceScreening:
    """One audience's side of a showing."""

    def __init__(self, ledger: WorldReplica, audience: Audience) -> None:
        self._replica = ledger
        self._audience = audience
        self._sent_frame: ScreeningFrame | None = None
        self._latest_frame: ScreeningFrame | None = None
        self._touched: TouchedKeys = frozenset()
        self._interrupted = False
        """A showing has ended since the last news, so what was told no longer leads anywhere."""

    def show(self, showing: ScreeningFrame | None) -> None:
        self._latest_frame = showing if showing and showing.seat != self._audience.seat else None
        self._touched |= showing.touched if showing else frozenset()
        self._interrupted |= self._latest_frame is None

    def take_updates(self) -> Iterator[Screening]:
        was, now, touched, cut = (
            self._sent_frame,
            self._latest_frame,
            self._touched,
            self._interrupted,
        )
        self._sent_frame, self._touched, self._interrupted = now, frozenset(), False
        if now is was:
            return
        if now is None:
            yield Screening(seq=None)
        elif was is None or cut or (audience := self._audience_at(now)) != self._audience_at(was):
            yield from self.snapshot()
        elif ops := views.delta(self._replica.rules, was.state, now.state, touched, audience):
            yield _screening_message(now, ops=ops)

    def snapshot(self) -> Iterator[Screening]:
        """For one who comes in while it goes on."""
        if told := self._sent_frame:
            yield _screening_message(
                told,
                view=views.build_view(self._replica.rules, told.state, self._audience_at(told)),
            )

    def _audience_at(self, showing: ScreeningFrame) -> Audience:
        seat = self._replica.roster.seats.get(self._audience.seat or "")
        return seat.audience_at(showing.state.seq) if seat else self._audience


def _screening_message(
    showing: ScreeningFrame, view: View | None = None, ops: Sequence[Op] = ()
) -> Screening:
    seq, time = showing.seq, showing.state.time
    return Screening.model_construct(seq=seq, seat=showing.seat, time=time, view=view, ops=[*ops])
