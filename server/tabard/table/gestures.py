"""What an audience sees of cursors, drag previews, rulers and pings. They are never logged."""

from tabard.engine.seats import Audience, Seat
from tabard.engine.state import State
from tabard.table.exploring import knowledge
from tabard.table.scenes import SCENES
from tabard.table.sight import TOKENS, sight
from tabard.table.teams import standing
from tabard_protocol.messages import Hand, HandSeen, Ping, PingSeen


def show_hand(state: State, audience: Audience, seat: Seat, hand: Hand) -> HandSeen:
    scene = hand.scene
    if scene is None or not _both_see(state, audience, seat, scene):
        return HandSeen(seat=seat.id)
    # Only what the sender may really move counts, or a guessed id would be told from a wrong one.
    held = [
        (move, token)
        for move in {move.id: move for move in hand.drag}.values()
        if (token := TOKENS.seen(state, seat.audience, move.id))
        and standing(state, seat.audience).controls(token.owner)
    ]
    seen = sight(state, audience)
    if seen.vista and held:
        seen.vista.survey([(move.x, move.y, token.size) for move, token in held])
    drag = tuple(
        move
        for move, token in held
        if seen.shows(token) and seen.reveals(token.scene, move.x, move.y, token.size)
    )
    # A cursor or a path that carries an unseen token would trace its way.
    whole = len(drag) == len(held)
    at = hand.at if whole and hand.at and seen.reveals(scene, hand.at.x, hand.at.y) else None
    traced = whole and all(seen.reveals(scene, point.x, point.y) for point in hand.ruler)
    ruler = tuple(hand.ruler) if traced else ()
    if at is None and not drag and not ruler:
        return HandSeen(seat=seat.id)
    return HandSeen(seat=seat.id, scene=scene, at=at, drag=drag, ruler=ruler)


def show_ping(state: State, audience: Audience, seat: Seat, ping: Ping) -> PingSeen | None:
    if not _both_see(state, audience, seat, ping.scene):
        return None
    pull = ping.pull and seat.role == "gm"
    meant = pull or audience.seat == seat.id
    if not meant and not knowledge(state, audience).knows(ping.scene, ping.at.x, ping.at.y):
        return None
    return PingSeen(seat=seat.id, scene=ping.scene, at=ping.at, pull=pull)


def _both_see(state: State, audience: Audience, seat: Seat, scene: str) -> bool:
    return all(SCENES.seen(state, who, scene) for who in (audience, seat.audience))
