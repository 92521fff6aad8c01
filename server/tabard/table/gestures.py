"""What an audience sees of cursors, drag previews and pings. They are never logged."""

from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.table.scenes import SCENES
from tabard.table.teams import standing
from tabard.table.tokens import TOKENS
from tabard_protocol.messages import Hand, HandSeen, Ping, PingSeen


def show_hand(state: State, audience: Audience, seat: Seat, hand: Hand) -> HandSeen:
    if hand.scene is None or not _both_see(state, audience, seat, hand.scene):
        return HandSeen(seat=seat.id)
    # Only what the sender may really move counts, or a guessed id would be told from a wrong one.
    held = [
        move
        for move in hand.drag
        if (token := TOKENS.seen(state, seat.audience, move.id))
        and standing(state, seat.audience).controls(token.owner)
    ]
    drag = tuple(move for move in held if TOKENS.seen(state, audience, move.id))
    # A cursor that carries a hidden token would trace its path.
    at = hand.at if len(drag) == len(held) else None
    if at is None and not drag:
        return HandSeen(seat=seat.id)
    return HandSeen(seat=seat.id, scene=hand.scene, at=at, drag=drag)


def show_ping(state: State, audience: Audience, seat: Seat, ping: Ping) -> PingSeen | None:
    if not _both_see(state, audience, seat, ping.scene):
        return None
    return PingSeen(seat=seat.id, scene=ping.scene, at=ping.at)


def _both_see(state: State, audience: Audience, seat: Seat, scene: str) -> bool:
    return all(SCENES.seen(state, who, scene) for who in (audience, seat.audience))
