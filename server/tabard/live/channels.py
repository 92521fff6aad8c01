"""Fan-out: everything that one audience is told, built once for all of its sockets."""

from collections.abc import Iterator

from websockets.frames import CloseCode

from tabard.engine import views
from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.live import packets
from tabard.live.faults import as_refusal
from tabard.live.packets import Deltas, Packet
from tabard.live.screenings import Projector, Showing
from tabard.live.viewers import Viewer, turn_away
from tabard.store.ledger import Ledger
from tabard.table.gestures import show_hand, show_ping
from tabard_protocol.messages import Hand, HandSeen, Ping, Presence, Snapshot
from tabard_protocol.model import Model

_CHUNK = 64


class Channel:
    """Gathers what has happened, and `flush` tells it. A GM's or player's does so at once."""

    def __init__(self, ledger: Ledger, audience: Audience, presence: Presence) -> None:
        self.audience = audience
        self._ledger = ledger
        self._lens = views.Lens(audience)
        self._told = self._latest = ledger.state
        self._touched: set[tuple[str, str]] = set()
        self._presence = self._told_presence = presence
        self._gestures: dict[tuple[str, str], tuple[Seat, Hand | Ping]] = {}
        self._told_hands: dict[str, HandSeen] = {}
        self._projector = Projector(ledger, audience)
        self._in_step: dict[Viewer, None] = {}
        """In their order of arrival, which is much that of their places in memory."""
        self._joining: dict[Viewer, int | None] = {}

    def join(self, viewer: Viewer, since: int | None = None) -> None:
        self._joining[viewer] = since
        self.flush()

    def leave(self, viewer: Viewer) -> None:
        self._in_step.pop(viewer, None)
        self._joining.pop(viewer, None)

    def advance(self, passage: views.Passage, deltas: Deltas) -> None:
        if passage.before is not self._told:
            self._gather(passage)
            return
        self._told = self._latest = passage.after
        try:
            if ops := passage.delta(self._lens):
                self._write([*self._in_step], deltas.of(ops), passage.after.seq)
        except Exception as error:
            self._fail(error)

    def gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        self._gestures[seat.id, gesture.t] = seat, gesture

    def screen(self, showing: Showing | None) -> None:
        self._projector.show(showing)

    def restart(self) -> None:
        """What it has told no longer holds: everyone gets a snapshot."""
        self._start_from(self._ledger.state)

    def announce(self, presence: Presence) -> None:
        self._presence = presence

    def flush(self) -> None:
        for _ in self._tell():
            pass

    def close(self) -> None:
        self._in_step.clear()
        self._joining.clear()

    def _gather(self, passage: views.Passage) -> None:
        self._latest = passage.after
        self._touched |= passage.touched
        self.flush()

    def _start_from(self, state: State) -> None:
        self._told = self._latest = state
        self._touched = set()
        for viewer in [*self._in_step, *self._joining]:
            viewer.fall_behind(None)
            self._joining[viewer] = None
        self._in_step.clear()

    def _tell(self) -> Iterator[None]:
        """Yields after each chunk of sockets. A faulty visibility rule costs only this audience."""
        try:
            yield from self._tell_news()
            yield from self._greet()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        refusal = as_refusal(error)
        for viewer in [*self._in_step, *self._joining]:
            self.leave(viewer)
            turn_away(viewer.outlet, refusal, CloseCode.INTERNAL_ERROR)

    def _tell_news(self) -> Iterator[None]:
        delta = self._delta()
        news, seq = [*delta, *self._asides()], self._told.seq if delta else None
        packet, viewers = Packet(*news), list(self._in_step) if news else []
        for first in range(0, len(viewers), _CHUNK):
            self._write(viewers[first : first + _CHUNK], packet, seq)
            yield

    def _write(self, viewers: list[Viewer], packet: Packet, seq: int | None) -> None:
        for viewer in viewers:
            if viewer not in self._in_step:
                continue
            if viewer.outlet.congested:
                self._in_step.pop(viewer, None)
                viewer.fall_behind(self.join)
            else:
                viewer.write(packet)
                viewer.seq = seq or viewer.seq

    def _greet(self) -> Iterator[None]:
        greetings: dict[tuple[str, int | None], Packet] = {}
        told = self._told
        for count, viewer in enumerate(list(self._joining), 1):
            if self._told is not told:
                return  # It has restarted between two chunks.
            if viewer in self._joining:
                since = self._joining[viewer]
                key = viewer.seat.id, since
                if key not in greetings:
                    greeting = self._greeting(viewer.seat, since)
                    greetings[key] = Packet(greeting, self._told_presence, *self._projector.whole())
                del self._joining[viewer]
                viewer.write(greetings[key])
                self._in_step[viewer] = None
                viewer.caught_up(self._told.seq)
            if count % _CHUNK == 0:
                yield

    def _delta(self) -> list[bytes]:
        """One, or none if nothing that it sees has changed."""
        before, state = self._told, self._latest
        touched, self._touched, self._told = frozenset(self._touched), set(), state
        if before is not state and (
            ops := views.Passage(self._ledger.rules, before, state, touched).delta(self._lens)
        ):
            return [packets.delta(state.seq, ops)]
        return []

    def _asides(self) -> Iterator[Model | bytes]:
        state = self._told
        if self._presence != self._told_presence:
            self._told_presence = self._presence
            yield self._presence

        yield from self._projector.news()

        gestures, self._gestures = self._gestures, {}
        for seat, gesture in gestures.values():
            if isinstance(gesture, Ping):
                if ping := show_ping(state, self.audience, seat, gesture):
                    yield ping
            elif seat.id != self.audience.seat:
                hand = show_hand(state, self.audience, seat, gesture)
                # Silence while nothing visible changes: even an empty message has a time.
                if hand != self._told_hands.get(seat.id, HandSeen(seat=seat.id)):
                    self._told_hands[seat.id] = hand
                    yield hand

    def _greeting(self, seat: Seat, since: int | None) -> Snapshot | bytes:
        rules, state = self._ledger.rules, self._told
        if since is not None and since <= state.seq and (past := self._ledger.since(since)):
            ops = views.delta(rules, past[0], state, past[1], self.audience)
            return packets.delta(state.seq, ops)
        view = views.view(rules, state, self.audience)
        return Snapshot.model_construct(
            seq=state.seq,
            seat=seat.id,
            role=seat.role,
            view=view,
            system=rules.system,
            system_missing=rules.missing,
            watch=seat.watch,
            world=self._ledger.world,
        )
