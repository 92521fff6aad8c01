"""Who is in a world, and the telling of everything to them."""

import asyncio
from collections import Counter

from tabard.engine.batches import Step
from tabard.engine.seats import SPECTATORS, Audience, Seat
from tabard.live.channels import Channel, Gallery
from tabard.live.tuning import Tuning
from tabard.live.viewers import Viewer, turn_away
from tabard.sources import new_id
from tabard.store.ledger import Ledger
from tabard_protocol.messages import Hand, Person, Ping, Presence
from tabard_protocol.refusals import Refusal

RUN = new_id()


class Room:
    def __init__(self, ledger: Ledger, tuning: Tuning) -> None:
        self._ledger = ledger
        self._tuning = tuning
        self._viewers: set[Viewer] = set()
        self._sockets: Counter[Audience] = Counter()
        self._channels: dict[Audience, Channel] = {}
        self._tick: asyncio.TimerHandle | None = None
        self._presence_changed = False

    def enter(self, viewer: Viewer, since: int | None, run: str | None = None) -> None:
        if viewer.link not in self._ledger.roster.links:
            raise Refusal("link_invalid")
        audience = viewer.seat.audience
        self._viewers.add(viewer)
        self._sockets[audience] += 1
        if audience not in self._channels:
            presence = self._presence(audience)
            self._channels[audience] = (
                Gallery(self._ledger, audience, presence, self._tuning.gallery)
                if audience == SPECTATORS
                else Channel(self._ledger, audience, presence)
            )
        self._channels[audience].join(viewer, since if run in (None, RUN) else None)
        self._announce_soon()

    def leave(self, viewer: Viewer) -> None:
        if viewer not in self._viewers:
            return
        audience = viewer.seat.audience
        self._viewers.remove(viewer)
        self._channels[audience].leave(viewer)
        self._sockets[audience] -= 1
        if not self._sockets[audience]:
            self._channels.pop(audience).close()
        if audience != SPECTATORS:
            self.gesture(viewer.seat, Hand())
        self._announce_soon()

    def tell(self, *steps: Step) -> None:
        for channel in self._channels.values():
            for step in steps:
                channel.advance(step)
            channel.flush()

    def gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        for channel in self._channels.values():
            channel.gesture(seat, gesture)
        self._flush_soon()

    def roster_changed(self) -> None:
        for viewer in [v for v in self._viewers if v.link not in self._ledger.roster.links]:
            self._expel(viewer, Refusal("link_invalid"))
        self._announce_soon()

    def close(self, refusal: Refusal) -> None:
        for viewer in list(self._viewers):
            self._expel(viewer, refusal)
        if self._tick:
            self._tick.cancel()

    def _expel(self, viewer: Viewer, refusal: Refusal) -> None:
        self.leave(viewer)
        turn_away(viewer.outlet, refusal)

    def _announce_soon(self) -> None:
        self._presence_changed = True
        self._flush_soon()

    def _flush_soon(self) -> None:
        if self._tick is None:
            self._tick = asyncio.get_running_loop().call_later(self._tuning.gestures, self._flush)

    def _flush(self) -> None:
        self._tick = None
        changed, self._presence_changed = self._presence_changed, False
        for audience, channel in self._channels.items():
            if changed:
                channel.announce(self._presence(audience))
            channel.flush()

    def _presence(self, audience: Audience) -> Presence:
        roster = self._ledger.roster
        people = tuple(
            Person(
                seat=seat.id,
                name=seat.name,
                role=seat.role,
                colour=seat.colour,
                here=self._sockets[seat.audience] > 0,
            )
            for seat in roster.seats.values()
            if seat.role != "spectator"
        )
        # Telling each spectator of each other's arrival would cost the square of the crowd.
        watching = None if audience == SPECTATORS else self._sockets[SPECTATORS]
        return Presence(world=roster.name, people=people, spectators=watching, run=RUN)
