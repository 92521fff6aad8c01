"""One admitted socket, and the bounds on what is kept for it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import NamedTuple

from tabard.engine.batches import Receipt
from tabard.engine.seats import Seat
from tabard.live import packets
from tabard.live.packets import Outlet, Packet
from tabard_protocol.messages import CLOSE_REFUSED, Ack, Refused, Replayed
from tabard_protocol.model import Model
from tabard_protocol.refusals import Refusal

MOST_UNANSWERED = 128


class Done(NamedTuple):
    """The answer to a command that is in the log."""

    id: str
    receipt: Receipt


Answer = Done | Ack | Refused | Replayed


def turn_away(outlet: Outlet, refusal: Refusal, code: int = CLOSE_REFUSED) -> None:
    outlet.write(Packet(Refused.of(None, refusal)))
    outlet.close(code)


class Viewer:
    # A crowd's are all read at each tick, and mostly from outside the processor's cache.
    __slots__ = (
        "_changed", "_corked", "_errands", "_held", "_in_step", "_rejoin", "_unanswered",
        "link", "outlet", "seat", "seq",
    )  # fmt: skip

    def __init__(self, seat: Seat, link: str, outlet: Outlet) -> None:
        self.seat = seat
        self.link = link
        self.outlet = outlet
        self.seq = -1
        """The last seq that it was told."""
        self._in_step = False
        self._rejoin: Callable[[Viewer], None] | None = None
        self._held: list[Answer] = []
        self._unanswered = 0
        self._corked: list[bytes] = []
        self._errands: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        outlet.on_change = self._outlet_changed

    async def ready(self) -> bool:
        """Wait until another message may be read from it; False once it is closed.

        Not reading from a client that does not read is what bounds the answers held for it.
        """
        while not self.outlet.closed:
            if self._in_step and not self.outlet.congested and self._unanswered < MOST_UNANSWERED:
                return True
            self._changed.clear()
            await self._changed.wait()
        return False

    def write(self, packet: Packet) -> None:
        """While it awaits an answer, that may be about to follow, and go in the same write."""
        if not self._unanswered:
            self.outlet.write(packet)
            return
        if not self._corked:
            asyncio.get_running_loop().call_soon(self._uncork)
        self._corked += packet.payloads

    def meanwhile(self, errand: Coroutine[object, object, None]) -> None:
        """Work out an answer while its next messages are read."""
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    def drop_errands(self) -> None:
        for task in self._errands:
            task.cancel()

    def expect_answer(self) -> None:
        self._unanswered += 1

    def answer_now(self, answer: Answer) -> None:
        self.expect_answer()
        self.answer(answer)

    def answer(self, answer: Answer) -> None:
        if not self._in_step:
            self._held.append(answer)
            return
        if isinstance(answer, Done):
            seq = answer.receipt.seq
            if seq > self.seq:
                # The entry changed nothing that it sees, but an ack always follows its delta.
                self.seq = seq
                self._corked.append(packets.delta(seq, []))
            self._uncork(packets.ack(answer.id, seq, answer.receipt.result))
        else:
            self._uncork(answer)
        self._unanswered -= 1
        self._changed.set()

    def fall_behind(self, rejoin: Callable[["Viewer"], None] | None) -> None:
        """It gets nothing more until it is greeted; `rejoin` is called once its buffer drains."""
        self._in_step = False
        self._rejoin = rejoin

    def caught_up(self, seq: int) -> None:
        self.seq = seq
        self._in_step = True
        held, self._held = self._held, []
        for answer in held:
            self.answer(answer)
        self._changed.set()

    def _uncork(self, *last: Model | bytes) -> None:
        if self._corked or last:
            packet, self._corked = Packet(*self._corked, *last), []
            self.outlet.write(packet)

    def _outlet_changed(self) -> None:
        if self._rejoin and not self.outlet.closed:
            rejoin, self._rejoin = self._rejoin, None
            rejoin(self)
        self._changed.set()
