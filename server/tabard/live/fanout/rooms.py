"""Who is in a world, and the telling of everything to them."""

import asyncio
from collections import Counter
from typing import NamedTuple

from websockets.frames import CloseCode

from tabard.engine.batches import AppliedEntry
from tabard.engine.seats import Audience, Seat
from tabard.engine.seq_ranges import contains
from tabard.engine.views import Transition
from tabard.environment import new_id
from tabard.live.cluster.messages import GestureMessage, NodePresence, Publish
from tabard.live.cluster.remote_presence import RemotePresence
from tabard.live.fanout.audience_channels import Channel
from tabard.live.fanout.connections import Connection, refuse_and_close
from tabard.live.fanout.packets import DeltaPacketCache
from tabard.live.fanout.screenings import ScreeningController, ScreeningFrame
from tabard.live.fanout.spectator_channels import DelayedSpectatorChannel, SpectatorChannel
from tabard.live.scheduler import Scheduler
from tabard.live.tuning import Tuning
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.world_replica import WorldReplica
from tabard.table.timeline.preparation import ReleasedPreparation
from tabard.table.timeline.withheld_ranges import WithheldRange, gm_only_ranges
from tabard.table.tokens import Token
from tabard_protocol.messages import CLOSE_REFUSED, Hand, Person, Ping, Presence
from tabard_protocol.refusals import Refusal

RUN_ID = new_id()
_WITHHOLDING_COLLECTIONS = frozenset({WithheldRange.collection, ReleasedPreparation.collection})


class _ChannelKey(NamedTuple):
    """Sockets that get the same bytes at the same time."""

    audience: Audience
    delay: int


def _channel_key(seat: Seat) -> _ChannelKey:
    return _ChannelKey(seat.audience, seat.delay_ms)


class Room:
    def __init__(
        self,
        ledger: WorldReplica,
        clerk: AsyncDatabase,
        tuning: Tuning,
        traffic: Scheduler,
        say: Publish,
    ) -> None:
        self._publish = say
        self._replica = ledger
        self._db = clerk
        self._tuning = tuning
        self._scheduler = traffic
        self._sent_state = ledger.state
        self._connections: set[Connection] = set()
        self._socket_counts: Counter[_ChannelKey] = Counter()
        self._channels: dict[_ChannelKey, Channel] = {}
        self._remote_presence = RemotePresence()
        self._screening = ScreeningController(clerk, ledger, self._on_screening_changed)
        self._screening_connection: Connection | None = None
        """The last socket of this node to send `set_screening`."""
        self._gestures: dict[tuple[str, str], GestureMessage] = {}
        self._node_presence_due = False
        self._flush_timer: asyncio.TimerHandle | None = None
        self._presence_changed = False

    def enter(self, viewer: Connection, since: int | None, run: str | None = None) -> None:
        if viewer.link not in self._replica.roster.links:
            raise Refusal("link_invalid")
        viewer.seat = self._replica.roster.seats[viewer.seat.id]
        stream = _channel_key(viewer.seat)
        self._connections.add(viewer)
        self._socket_counts[stream] += 1
        self._scheduler.spectators += viewer.seat.role == "spectator"
        if stream not in self._channels:
            self._channels[stream] = self._open_channel(viewer.seat)
        trusted = since is not None and self._can_resume(viewer.seat, since, run)
        self._channels[stream].join(viewer, since if trusted else None)
        self._publish_presence_soon()
        self._broadcast_presence_soon()

    def leave(self, viewer: Connection) -> None:
        if viewer not in self._connections:
            return
        stream = _channel_key(viewer.seat)
        self._connections.remove(viewer)
        self._channels[stream].leave(viewer)
        self._socket_counts[stream] -= 1
        self._scheduler.spectators -= viewer.seat.role == "spectator"
        if not self._socket_counts[stream]:
            del self._socket_counts[stream]
            self._channels.pop(stream).close()
        if viewer.seat.role != "spectator":
            self.share_gesture(viewer.seat, Hand())
        if self._screening_connection is viewer and self._screening.local_position:
            self._screening.end()
        self._publish_presence_soon()
        self._broadcast_presence_soon()

    def socket_count(self, role: str) -> int:
        """The sockets that this node holds."""
        return sum(n for one, n in self._socket_counts.items() if one.audience.role == role)

    @property
    def is_watched(self) -> bool:
        """Whether a player or a spectator is connected, to this node or to another."""
        if (
            any(not stream.audience.is_gm for stream in self._socket_counts)
            or self._remote_presence.spectators
        ):
            return True
        seats = self._replica.roster.seats
        return any(id in seats and seats[id].role == "player" for id in self._remote_presence.seats)

    def broadcast(self, *steps: AppliedEntry) -> None:
        if not steps:
            return
        before, self._sent_state = self._sent_state, steps[-1].state
        touched = steps[0].entry.touched.union(*[step.entry.touched for step in steps[1:]])
        passage = Transition(self._replica.rules, before, self._sent_state, touched)
        if withholding := any(collection in _WITHHOLDING_COLLECTIONS for collection, _ in touched):
            self._screening.end()
        deltas = DeltaPacketCache(self._sent_state.seq)
        for stream, channel in self._channels.items():
            if withholding and not stream.audience.is_gm and not stream.delay:
                channel.restart()
                channel.flush()
            else:
                channel.advance(passage, deltas)

    def share_gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        self._queue_gesture(seat, gesture)
        if self._remote_presence:
            word = GestureMessage(
                world_version=self._replica.version, seat=seat.id, gesture=gesture
            )
            self._gestures[seat.id, gesture.t] = word

    def set_screening(self, gm: Connection, showing: ScreeningFrame | None) -> None:
        """It lasts until a GM ends it, or this socket closes."""
        if gm in self._connections:
            self._screening_connection = gm
            self._screening.set_local(gm.seat.id, showing)

    def on_cluster_message(self, node: str, word: NodePresence | GestureMessage) -> None:
        """From another node, once the ledger knows all that the sender knew."""
        if isinstance(word, GestureMessage):
            seat = self._replica.roster.seats.get(word.seat)
            if seat and not self._is_stale(word):
                self._queue_gesture(seat, word.gesture)
            return
        if node not in self._remote_presence and not word.is_empty:
            self.republish_presence()
        were, watched = self._remote_presence.seats, self._remote_presence.spectators
        self._remote_presence.update(node, word)
        if word.screening:
            self._screening.follow_remote(node, word.screening)
        if word.is_empty or (were, watched) != (
            self._remote_presence.seats,
            self._remote_presence.spectators,
        ):
            self._on_remote_presence_changed(were)

    def republish_presence(self) -> None:
        """Tell the other nodes again who is here."""
        if self._connections:
            self._publish_presence_soon()

    def drop_silent_nodes(self) -> None:
        were = self._remote_presence.seats
        if self._remote_presence.drop_silent_nodes(self._tuning.node_timeout):
            self._on_remote_presence_changed(were)

    def on_roster_changed(self) -> None:
        roster = self._replica.roster
        for viewer in [one for one in self._connections if one.link not in roster.links]:
            self._disconnect(viewer, Refusal("link_invalid"))
        for viewer in list(self._connections):
            if viewer.seat.watch != roster.seats[viewer.seat.id].watch:
                self.leave(viewer)
                viewer.mark_unsynced(None)
                self.enter(viewer, None)
        self._broadcast_presence_soon()

    def restart(self) -> None:
        """The log has been rewritten: everyone starts again from a snapshot."""
        self._screening.end()
        self._sent_state = self._replica.state
        for stream, channel in self._channels.items():
            channel.restart()
            channel.set_presence(self._presence(stream))
        self.on_roster_changed()
        for channel in self._channels.values():
            channel.flush()

    def close(self, refusal: Refusal) -> None:
        for viewer in list(self._connections):
            self._disconnect(viewer, refusal)
        self._screening.end()
        self.flush()

    def flush(self) -> None:
        """Tell what has been gathered, here and to the other nodes."""
        if self._flush_timer:
            self._flush_timer.cancel()
        self._flush_timer = None
        changed, self._presence_changed = self._presence_changed, False
        for stream, channel in self._channels.items():
            if changed:
                channel.set_presence(self._presence(stream))
            channel.flush()
        gestures, self._gestures = self._gestures, {}
        for word in gestures.values():
            self._publish(self._without_unknown_tokens(word))
        if self._node_presence_due:
            self._node_presence_due = False
            self._publish(self._node_presence())

    def _queue_gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        for channel in self._channels.values():
            channel.queue_gesture(seat, gesture)
        self._flush_soon()

    def _without_unknown_tokens(self, word: GestureMessage) -> GestureMessage:
        """Made-up ids are shown to nobody, and need not load the database."""
        if not isinstance(hand := word.gesture, Hand):
            return word
        drag = [move for move in hand.drag if self._replica.state.get(Token, move.id)]
        return word.model_copy(update={"gesture": hand.model_copy(update={"drag": drag})})

    def _is_stale(self, word: GestureMessage) -> bool:
        """A late drag would show where a token went while it was hidden, or pull it back."""
        if not isinstance(word.gesture, Hand) or not word.gesture.drag:
            return False
        past = self._replica.changes_since(word.world_version.head)
        return not past or any((Token.collection, one.id) in past[1] for one in word.gesture.drag)

    def _on_remote_presence_changed(self, were: frozenset[str]) -> None:
        for gone in (were - self._remote_presence.seats) & self._replica.roster.seats.keys():
            self._queue_gesture(self._replica.roster.seats[gone], Hand())
        if self._screening.node and self._screening.node not in self._remote_presence:
            self._screening.forget_remote()
        self._broadcast_presence_soon()

    def _node_presence(self) -> NodePresence:
        return NodePresence(
            world_version=self._replica.version,
            seats=frozenset(one.audience.seat for one in self._socket_counts if one.audience.seat),
            spectators=self.socket_count("spectator"),
            screening=self._screening.local_position,
        )

    def _can_resume(self, seat: Seat, since: int, run: str | None) -> bool:
        """Whether a view that the seat got at `since` is the one that it would get of it now."""
        same_log = run == self._run_id() or (run is None and not self._replica.roster.edition)
        kept = () if seat.role == "gm" else gm_only_ranges(self._replica.state)
        return same_log and since >= seat.since and not contains(kept, since)

    def _open_channel(self, seat: Seat) -> Channel:
        ledger, presence = self._replica, self._presence(_channel_key(seat))
        if seat.role != "spectator":
            channel = Channel(ledger, seat.audience, presence)
        elif seat.delay_ms:
            channel = DelayedSpectatorChannel(ledger, self._db, seat, presence, self._scheduler)
        else:
            channel = SpectatorChannel(ledger, seat, presence, self._scheduler)
        channel.set_screening(self._screening.frame)
        return channel

    def _on_screening_changed(self, showing: ScreeningFrame | None) -> None:
        for channel in self._channels.values():
            channel.set_screening(showing)
        self._publish_presence_soon()

    def _disconnect(self, viewer: Connection, refusal: Refusal) -> None:
        self.leave(viewer)
        # A fault of ours may pass, so its close code invites another try.
        passing = refusal.code == "server_fault"
        refuse_and_close(
            viewer.writer, refusal, CloseCode.INTERNAL_ERROR if passing else CLOSE_REFUSED
        )

    def _publish_presence_soon(self) -> None:
        self._node_presence_due = True
        self._flush_soon()

    def _broadcast_presence_soon(self) -> None:
        self._presence_changed = True
        self._flush_soon()

    def _flush_soon(self) -> None:
        if self._flush_timer is None:
            self._flush_timer = asyncio.get_running_loop().call_later(
                self._tuning.gesture_interval, self.flush
            )

    def _run_id(self) -> str:
        return f"{RUN_ID}-{self._replica.roster.edition}"

    def _presence(self, stream: _ChannelKey) -> Presence:
        roster, elsewhere = self._replica.roster, self._remote_presence.seats
        people = tuple(
            Person(
                seat=seat.id,
                name=seat.name,
                role=seat.role,
                colour=seat.colour,
                here=_channel_key(seat) in self._socket_counts or seat.id in elsewhere,
            )
            for seat in roster.seats.values()
            if seat.role != "spectator"
        )
        crowd = self.socket_count("spectator") + self._remote_presence.spectators
        # Telling each spectator of each other's arrival would cost the square of the crowd.
        watching = None if stream.audience.role == "spectator" else crowd
        return Presence(world=roster.name, people=people, spectators=watching, run=self._run_id())
