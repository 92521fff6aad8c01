"""Answers about the past, worked out away from the event loop. They change nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tabard.engine.seats import Seat
from tabard.engine.seq_ranges import contains
from tabard.history.reader import HistoryReader
from tabard.store.sql.async_database import AsyncDatabase, HistoryLane
from tabard.store.world_replica import WorldReplica
from tabard_protocol.messages import Replay, Replayed
from tabard_protocol.refusals import Refusal

T = TypeVar("T")


def viewing_seat(ledger: WorldReplica, asker: Seat, seat: str | None) -> Seat:
    """The seat through whose eyes `asker` looks."""
    if seat is None or seat == asker.id:
        return ledger.roster.seats.get(asker.id, asker)
    if asker.role != "gm":
        raise Refusal("gm_only")
    if seat not in ledger.roster.seats:
        raise Refusal("seat_not_found")
    # A delay guards the table from its spectators, not from its GM.
    return replace(ledger.roster.seats[seat].without_delay(), previewing_gms=(asker.id,))


def history_lane(asker: Seat, *, quick: bool) -> HistoryLane:
    return "spectators" if asker.role == "spectator" else "quick" if quick else "slow"


async def read_history_as(
    clerk: AsyncDatabase,
    ledger: WorldReplica,
    asker: Seat,
    seat: str | None,
    read: Callable[[HistoryReader], T],
    *,
    quick: bool = False,
) -> T:
    eyes = viewing_seat(ledger, asker, seat)
    return await clerk.read_history(
        lambda session: read(ledger.history_reader(session, eyes)), history_lane(asker, quick=quick)
    )


async def answer_replay(
    clerk: AsyncDatabase, ledger: WorldReplica, asker: Seat, asked: Replay
) -> Replayed:
    def read(chronicle: HistoryReader) -> Replayed:
        state, withheld = chronicle.state_at(asked.seq), contains(chronicle.withheld, asked.seq)
        return Replayed.model_construct(
            seq=asked.seq,
            view=chronicle.view(state),
            id=asked.id,
            time=state.time,
            withheld=withheld,
            prepared=state.seq != asked.seq and not withheld,
        )

    return await read_history_as(clerk, ledger, asker, asked.seat, read, quick=True)
