"""Who is in a world, and the telling of everything to them."""

import asyncio
from collections import Counter
from typing import NamedTuple

from tabard.engine.batches import Step
from tabard.engine.seats import Audience, Seat
from tabard.engine.stretches import holds
from tabard.live.channels import Channel
from tabard.live.galleries import Delayed, Gallery
from tabard.live.screenings import Showing
from tabard.live.tuning import Tuning
from tabard.live.viewers import Viewer, turn_away
from tabard.sources import new_id
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard.table.withholding import Withheld, withheld
from tabard_protocol.messages import Hand, Person, Ping, Presence
from tabard_protocol.refusals import Refusal

RUN = new_id()


class _Stream(NamedTuple):
    """Sockets that get the same bytes at the same time."""

    audience: Audience
    delay: int


def _stream(seat: Seat) -> _Stream:
    return _Stream(seat.audience, seat.delay)


class Room:
    def __init__(self, ledger: Ledger, clerk: Clerk, tuning: Tuning) -> None:
        self._ledger = ledger
        self._clerk = clerk
        self._tuning = tuning
        self._viewers: set[Viewer] = set()
        self._sockets: Counter[_Stream] = Counter()
        self._channels: dict[_Stream, Channel] = {}
        self._showing: tuple[Viewer, Showing] | None = None
        self._tick: asyncio.TimerHandle | None = None
        self._presence_changed = False

    def enter(self, viewer: Viewer, since: int | None, run: str | None = None) -> None:
        if viewer.link not in self._ledger.roster.links:
            raise Refusal("link_invalid")
        viewer.seat = self._ledger.roster.seats[viewer.seat.id]
        stream = _stream(viewer.seat)
        self._viewers.add(viewer)
        self._sockets[stream] += 1
        if stream not in self._channels:
            self._channels[stream] = self._open(viewer.seat)
        trusted = since is not None and self._still_holds(viewer.seat, since, run)
        self._channels[stream].join(viewer, since if trusted else None)
        self._announce_soon()

    def leave(self, viewer: Viewer) -> None:
        if viewer not in self._viewers:
            return
        stream = _stream(viewer.seat)
        self._viewers.remove(viewer)
        self._channels[stream].leave(viewer)
        self._sockets[stream] -= 1
        if not self._sockets[stream]:
            del self._sockets[stream]
            self._channels.pop(stream).close()
        if viewer.seat.role != "spectator":
            self.gesture(viewer.seat, Hand())
        if self._showing and self._showing[0] is viewer:
            self._show(None)
        self._announce_soon()

    def headcount(self, role: str) -> int:
        """The sockets that this node holds."""
        return sum(n for one, n in self._sockets.items() if one.audience.role == role)

    def tell(self, *steps: Step) -> None:
        touched = (collection for step in steps for collection, _ in step.entry.touched)
        if withholding := Withheld.collection in touched:
            self._show(None)
        for stream, channel in self._channels.items():
            for step in steps:
                channel.advance(step)
            if withholding and not stream.audience.is_gm and not stream.delay:
                channel.restart()
            channel.flush()

    def gesture(self, seat: Seat, gesture: Hand | Ping) -> None:
        for channel in self._channels.values():
            channel.gesture(seat, gesture)
        self._flush_soon()

    def screen(self, gm: Viewer, showing: Showing | None) -> None:
        """It lasts until a GM ends it, or this socket closes."""
        if gm in self._viewers:
            former = self._showing[1] if self._showing else None
            self._show((gm, showing.following(former)) if showing else None)

    def roster_changed(self) -> None:
        roster = self._ledger.roster
        for viewer in [one for one in self._viewers if one.link not in roster.links]:
            self._expel(viewer, Refusal("link_invalid"))
        for viewer in list(self._viewers):
            if viewer.seat.watch != roster.seats[viewer.seat.id].watch:
                self.leave(viewer)
                viewer.fall_behind(None)
                self.enter(viewer, None)
        self._announce_soon()

    def restart(self) -> None:
        """The log has been rewritten: everyone starts again from a snapshot."""
        self._show(None)
        for stream, channel in self._channels.items():
            channel.restart()
            channel.announce(self._presence(stream))
        self.roster_changed()
        self.tell()

    def close(self, refusal: Refusal) -> None:
        for viewer in list(self._viewers):
            self._expel(viewer, refusal)
        if self._tick:
            self._tick.cancel()

    def _still_holds(self, seat: Seat, since: int, run: str | None) -> bool:
        """Whether a view that the seat got at `since` is the one that it would get of it now."""
        same_log = run == self._run() or (run is None and not self._ledger.roster.edition)
        kept = () if seat.role == "gm" else withheld(self._ledger.state)
        return same_log and since >= seat.since and not holds(kept, since)

    def _open(self, seat: Seat) -> Channel:
        ledger, presence = self._ledger, self._presence(_stream(seat))
        if seat.role != "spectator":
            channel = Channel(ledger, seat.audience, presence)
        elif seat.delay:
            channel = Delayed(ledger, self._clerk, seat, presence, self._tuning.gallery)
        else:
            channel = Gallery(ledger, seat, presence, self._tuning.gallery)
        channel.screen(self._showing[1] if self._showing else None)
        return channel

    def _show(self, showing: tuple[Viewer, Showing] | None) -> None:
        self._showing = showing
        for channel in self._channels.values():
            channel.screen(showing[1] if showing else None)
        self._flush_soon()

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
        for stream, channel in self._channels.items():
            if changed:
                channel.announce(self._presence(stream))
            channel.flush()

    def _run(self) -> str:
        return f"{RUN}-{self._ledger.roster.edition}"

    def _presence(self, stream: _Stream) -> Presence:
        roster = self._ledger.roster
        people = tuple(
            Person(
                seat=seat.id,
                name=seat.name,
                role=seat.role,
                colour=seat.colour,
                here=_stream(seat) in self._sockets,
            )
            for seat in roster.seats.values()
            if seat.role != "spectator"
        )
        crowd = self.headcount("spectator")
        # Telling each spectator of each other's arrival would cost the square of the crowd.
        watching = None if stream.audience.role == "spectator" else crowd
        return Presence(world=roster.name, people=people, spectators=watching, run=self._run())
