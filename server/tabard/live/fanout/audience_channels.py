"""Builds the messages of one audience once, and writes them to all of its sockets."""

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
    """The sockets of one audience, and the changes that `flush` has yet to send them.

    A GM's or a player's channel sends each change at once.
    """

    def __init__(self, replica: WorldReplica, audience: Audience, presence: Presence) -> None:
        self.audience = audience
        self._replica = replica
        self._view_cache = views.ViewCache(audience)
        self._sent_state = self._latest_state = replica.state
        self._touched: set[tuple[str, str]] = set()
        self._presence = self._sent_presence = presence
        self._gestures: dict[tuple[str, str], tuple[Seat, Hand | Ping]] = {}
        self._sent_hands: dict[str, HandSeen] = {}
        self._screening = AudienceScreening(replica, audience)
        self._synced: dict[Connection, None] = {}
        """The sockets in sync, in order of arrival, which is much their order in memory."""
        self._joining: dict[Connection, int | None] = {}
        """The sockets that await a snapshot or a catch-up delta, each with the seq that it has."""

    def join(self, connection: Connection, since: int | None = None) -> None:
        """Add a socket. It gets a delta from entry `since` if that is possible, or a snapshot."""
        self._joining[connection] = since
        self.flush()

    def leave(self, connection: Connection) -> None:
        self._synced.pop(connection, None)
        self._joining.pop(connection, None)

    def advance(self, transition: views.Transition, deltas: DeltaPacketCache) -> None:
        """Send the delta of a transition, merged with any changes that are still unsent."""
        if transition.before is not self._sent_state:
            self._accumulate(transition)
            return
        self._sent_state = self._latest_state = transition.after
        try:
            if ops := transition.delta(self._view_cache):
                self._write([*self._synced], deltas.packet_for(ops), transition.after.seq)
        except Exception as error:
            self._fail(error)

    def queue_gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        self._gestures[seat.id, gesture.t] = seat, gesture

    def set_screening(self, frame: ScreeningFrame | None) -> None:
        self._screening.show(frame)

    def restart(self) -> None:
        """Have every socket get a new snapshot, since what it was sent no longer holds."""
        self._start_from(self._replica.state)

    def set_presence(self, presence: Presence) -> None:
        self._presence = presence

    def flush(self) -> None:
        for _ in self._broadcast():
            pass

    def close(self) -> None:
        self._synced.clear()
        self._joining.clear()

    def _accumulate(self, transition: views.Transition) -> None:
        self._latest_state = transition.after
        self._touched |= transition.touched
        self.flush()

    def _start_from(self, state: State) -> None:
        self._sent_state = self._latest_state = state
        self._touched = set()
        for connection in [*self._synced, *self._joining]:
            connection.mark_unsynced(None)
            self._joining[connection] = None
        self._synced.clear()

    def _broadcast(self) -> Iterator[None]:
        """Send all that is pending, and yield after each chunk of sockets.

        A faulty visibility rule costs only this audience.
        """
        try:
            yield from self._broadcast_updates()
            yield from self._sync_joining()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        refusal = as_refusal(error)
        for connection in [*self._synced, *self._joining]:
            self.leave(connection)
            refuse_and_close(connection.writer, refusal, CloseCode.INTERNAL_ERROR)

    def _broadcast_updates(self) -> Iterator[None]:
        delta = self._take_delta()
        messages = [*delta, *self._take_transient_messages()]
        seq = self._sent_state.seq if delta else None
        packet, connections = Packet(*messages), list(self._synced) if messages else []
        for first in range(0, len(connections), _SOCKETS_PER_CHUNK):
            self._write(connections[first : first + _SOCKETS_PER_CHUNK], packet, seq)
            yield

    def _write(self, connections: list[Connection], packet: Packet, seq: int | None) -> None:
        for connection in connections:
            if connection not in self._synced:
                continue
            if connection.writer.congested:
                self._synced.pop(connection, None)
                connection.mark_unsynced(self.join)
            else:
                connection.write(packet)
                connection.seq = seq or connection.seq

    def _sync_joining(self) -> Iterator[None]:
        first_packets: dict[tuple[str, int | None], Packet] = {}
        sent_state = self._sent_state
        for count, connection in enumerate(list(self._joining), 1):
            if self._sent_state is not sent_state:
                return  # It has restarted between two chunks.
            if connection in self._joining:
                since = self._joining[connection]
                key = connection.seat.id, since
                if key not in first_packets:
                    first = self._snapshot_or_delta(connection.seat, since)
                    first_packets[key] = Packet(
                        first, self._sent_presence, *self._screening.snapshot()
                    )
                del self._joining[connection]
                connection.write(first_packets[key])
                self._synced[connection] = None
                connection.mark_synced(self._sent_state.seq)
            if count % _SOCKETS_PER_CHUNK == 0:
                yield

    def _take_delta(self) -> list[bytes]:
        """Return the pending delta in a list, which is empty if nothing visible has changed."""
        before, state = self._sent_state, self._latest_state
        touched, self._touched, self._sent_state = frozenset(self._touched), set(), state
        if before is state:
            return []
        ops = views.Transition(self._replica.rules, before, state, touched).delta(self._view_cache)
        return [packets.delta(state.seq, ops)] if ops else []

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
