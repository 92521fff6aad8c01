"""Fan-out: everything that one audience is told, built once for all of its sockets."""

from collections.abc import Iterator

from websockets.frames import CloseCode

from tabard.engine import views
from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.live.errors import as_refusal
from tabard.live.fanout import packets
from tabard.live.fanout.connections import Connection, refuse_and_close
from tabard.live.fanout.packets import DeltaPacketCache, Packet
from tabard.live.fanout.screenings import AudienceScreening, ScreeningFrame
from tabard.store.world_replica import WorldReplica
from tabard.table.cursors_and_pings import show_hand, show_ping
from tabard_protocol.messages import Hand, HandSeen, Ping, Presence, Snapshot
from tabard_protocol.model import Model

_SOCKETS_PER_CHUNK = 64


class Channel:
    """Gathers what has happened, and `flush` tells it. A GM's or player's does so at once."""

    def __init__(self, ledger: WorldReplica, audience: Audience, presence: Presence) -> None:
        self.audience = audience
        self._replica = ledger
        self._view_cache = views.ViewCache(audience)
        self._sent_state = self._latest_state = ledger.state
        self._touched: set[tuple[str, str]] = set()
        self._presence = self._sent_presence = presence
        self._gestures: dict[tuple[str, str], tuple[Seat, Hand | Ping]] = {}
        self._sent_hands: dict[str, HandSeen] = {}
        self._screening = AudienceScreening(ledger, audience)
        self._synced: dict[Connection, None] = {}
        """In their order of arrival, which is much that of their places in memory."""
        self._joining: dict[Connection, int | None] = {}

    def join(self, viewer: Connection, since: int | None = None) -> None:
        self._joining[viewer] = since
        self.flush()

    def leave(self, viewer: Connection) -> None:
        self._synced.pop(viewer, None)
        self._joining.pop(viewer, None)

    def advance(self, passage: views.Transition, deltas: DeltaPacketCache) -> None:
        if passage.before is not self._sent_state:
            self._accumulate(passage)
            return
        self._sent_state = self._latest_state = passage.after
        try:
            if ops := passage.delta(self._view_cache):
                self._write([*self._synced], deltas.packet_for(ops), passage.after.seq)
        except Exception as error:
            self._fail(error)

    def queue_gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        self._gestures[seat.id, gesture.t] = seat, gesture

    def set_screening(self, showing: ScreeningFrame | None) -> None:
        self._screening.show(showing)

    def restart(self) -> None:
        """What it has told no longer holds: everyone gets a snapshot."""
        self._start_from(self._replica.state)

    def set_presence(self, presence: Presence) -> None:
        self._presence = presence

    def flush(self) -> None:
        for _ in self._broadcast():
            pass

    def close(self) -> None:
        self._synced.clear()
        self._joining.clear()

    def _accumulate(self, passage: views.Transition) -> None:
        self._latest_state = passage.after
        self._touched |= passage.touched
        self.flush()

    def _start_from(self, state: State) -> None:
        self._sent_state = self._latest_state = state
        self._touched = set()
        for viewer in [*self._synced, *self._joining]:
            viewer.mark_unsynced(None)
            self._joining[viewer] = None
        self._synced.clear()

    def _broadcast(self) -> Iterator[None]:
        """Yields after each chunk of sockets. A faulty visibility rule costs only this audience."""
        try:
            yield from self._broadcast_updates()
            yield from self._sync_joining()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        refusal = as_refusal(error)
        for viewer in [*self._synced, *self._joining]:
            self.leave(viewer)
            refuse_and_close(viewer.writer, refusal, CloseCode.INTERNAL_ERROR)

    def _broadcast_updates(self) -> Iterator[None]:
        delta = self._take_delta()
        news, seq = (
            [*delta, *self._take_transient_messages()],
            self._sent_state.seq if delta else None,
        )
        packet, viewers = Packet(*news), list(self._synced) if news else []
        for first in range(0, len(viewers), _SOCKETS_PER_CHUNK):
            self._write(viewers[first : first + _SOCKETS_PER_CHUNK], packet, seq)
            yield

    def _write(self, viewers: list[Connection], packet: Packet, seq: int | None) -> None:
        for viewer in viewers:
            if viewer not in self._synced:
                continue
            if viewer.writer.congested:
                self._synced.pop(viewer, None)
                viewer.mark_unsynced(self.join)
            else:
                viewer.write(packet)
                viewer.seq = seq or viewer.seq

    def _sync_joining(self) -> Iterator[None]:
        greetings: dict[tuple[str, int | None], Packet] = {}
        told = self._sent_state
        for count, viewer in enumerate(list(self._joining), 1):
            if self._sent_state is not told:
                return  # It has restarted between two chunks.
            if viewer in self._joining:
                since = self._joining[viewer]
                key = viewer.seat.id, since
                if key not in greetings:
                    greeting = self._snapshot_or_delta(viewer.seat, since)
                    greetings[key] = Packet(
                        greeting, self._sent_presence, *self._screening.snapshot()
                    )
                del self._joining[viewer]
                viewer.write(greetings[key])
                self._synced[viewer] = None
                viewer.mark_synced(self._sent_state.seq)
            if count % _SOCKETS_PER_CHUNK == 0:
                yield

    def _take_delta(self) -> list[bytes]:
        """One, or none if nothing that it sees has changed."""
        before, state = self._sent_state, self._latest_state
        touched, self._touched, self._sent_state = frozenset(self._touched), set(), state
        if before is not state and (
            ops := views.Transition(self._replica.rules, before, state, touched).delta(
                self._view_cache
            )
        ):
            return [packets.delta(state.seq, ops)]
        return []

    def _take_transient_messages(self) -> Iterator[Model | bytes]:
        state = self._sent_state
        if self._presence != self._sent_presence:
            self._sent_presence = self._presence
            yield self._presence

        yield from self._screening.take_updates()

        gestures, self._gestures = self._gestures, {}
        for seat, gesture in gestures.values():
            if isinstance(gesture, Ping):
                if ping := show_ping(state, self.audience, seat, gesture):
                    yield ping
            elif seat.id != self.audience.seat:
                hand = show_hand(state, self.audience, seat, gesture)
                # Silence while nothing visible changes: even an empty message has a time.
                if hand != self._sent_hands.get(seat.id, HandSeen(seat=seat.id)):
                    self._sent_hands[seat.id] = hand
                    yield hand

    def _snapshot_or_delta(self, seat: Seat, since: int | None) -> Snapshot | bytes:
        rules, state = self._replica.rules, self._sent_state
        if (
            since is not None
            and since <= state.seq
            and (past := self._replica.changes_since(since))
        ):
            ops = views.delta(rules, past[0], state, past[1], self.audience)
            return packets.delta(state.seq, ops)
        view = views.build_view(rules, state, self.audience)
        return Snapshot.model_construct(
            seq=state.seq,
            seat=seat.id,
            role=seat.role,
            view=view,
            system=rules.system,
            system_missing=rules.system_missing,
            watch=seat.watch,
            world=self._replica.world,
        )
