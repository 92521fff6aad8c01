"""A GM shows the past to the table. Each audience gets it through its own eyes; none is logged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabard.engine import views
from tabard.engine.entries import Touched
from tabard.engine.reverting import differing
from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard.table.withholding import withheld
from tabard_protocol.messages import Screen, Screening
from tabard_protocol.ops import Op, View
from tabard_protocol.refusals import Refusal

_PUBLIC = Seat("", "spectator", "", "")


@dataclass(frozen=True, slots=True)
class Showing:
    seat: str
    state: State
    """Without what is withheld."""
    touched: Touched = frozenset()
    """Since the one before."""

    def following(self, former: "Showing | None") -> "Showing":
        touched = differing(former.state, self.state) if former else self.touched
        return Showing(self.seat, self.state, touched)


async def prepare(clerk: Clerk, ledger: Ledger, gm: Seat, asked: Screen) -> Showing | None:
    if gm.role != "gm":
        raise Refusal("gm_only")
    if (seq := asked.seq) is None:
        return None
    while True:
        basis = ledger.roster.edition, withheld(ledger.state)
        state = await clerk.research(lambda s: ledger.chronicle(s, _PUBLIC).shown(seq), "seeks")
        # Something may have been erased or withheld meanwhile.
        if basis == (ledger.roster.edition, withheld(ledger.state)):
            return Showing(gm.id, state)


class Projector:
    """One audience's side of a showing."""

    def __init__(self, ledger: Ledger, audience: Audience) -> None:
        self._ledger = ledger
        self._audience = audience
        self._told: Showing | None = None
        self._latest: Showing | None = None
        self._touched: Touched = frozenset()
        self._cut = False
        """A showing has ended since the last news, so what was told no longer leads anywhere."""

    def show(self, showing: Showing | None) -> None:
        self._latest = showing if showing and showing.seat != self._audience.seat else None
        self._touched |= showing.touched if showing else frozenset()
        self._cut |= self._latest is None

    def news(self) -> Iterator[Screening]:
        was, now, touched, cut = self._told, self._latest, self._touched, self._cut
        self._told, self._touched, self._cut = now, frozenset(), False
        if now is was:
            return
        if now is None:
            yield Screening(seq=None)
        elif was is None or cut or (audience := self._eyes(now)) != self._eyes(was):
            yield from self.whole()
        elif ops := views.delta(self._ledger.rules, was.state, now.state, touched, audience):
            yield _screening(now, ops=ops)

    def whole(self) -> Iterator[Screening]:
        """For one who comes in while it goes on."""
        if told := self._told:
            yield _screening(
                told, view=views.view(self._ledger.rules, told.state, self._eyes(told))
            )

    def _eyes(self, showing: Showing) -> Audience:
        seat = self._ledger.roster.seats.get(self._audience.seat or "")
        return seat.audience_at(showing.state.seq) if seat else self._audience


def _screening(showing: Showing, view: View | None = None, ops: Sequence[Op] = ()) -> Screening:
    seq, time = showing.state.seq, showing.state.time
    return Screening.model_construct(seq=seq, seat=showing.seat, time=time, view=view, ops=[*ops])
