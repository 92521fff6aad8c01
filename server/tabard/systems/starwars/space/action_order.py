"""The round's fourth step: ships act by falling margin, and equal margins act together.

All the shots of equal margins are fired before any of their hits is answered, so none can cancel
another.
"""

from tabard.rules import Encounter, Line, Play, Subject, say, word
from tabard.systems.starwars.space.crews import pilot, posts
from tabard.systems.starwars.space.evasion import ask_evasion
from tabard.systems.starwars.space.gunnery import ask_to_fire
from tabard.systems.starwars.space.state import (
    ShipRound,
    active_ships,
    space_state,
    update_ship_round,
    update_space_state,
)


def resume_actions(play: Play, encounter: Encounter) -> bool:
    """Ask about the next hit, or else let the next ships act. Return False once all have acted."""
    if hits := space_state(play, encounter).hits:
        update_space_state(play, encounter, hits=hits[1:])
        ask_evasion(play, encounter, hits[0])
        return True
    ranked = [(ship.recall(ShipRound).rank, ship) for ship in active_ships(play, encounter)]
    best = max((rank for rank, _ in ranked if rank is not None), default=None)
    if best is None:
        return False
    for rank, ship in ranked:
        if rank == best:
            _take_action(play, encounter, ship)
    return True


def _take_action(play: Play, encounter: Encounter, ship: Subject) -> None:
    declared = ship.recall(ShipRound)
    free = declared.action == "pending"
    update_ship_round(play, ship, rank=None, action="unused" if free else declared.action)
    if free and declared.intent == "other":
        update_ship_round(play, ship, action="taken")
        deed = say("plain", text=declared.deed or word("deed.untold"))
        play.tell(say("deed.done", ship=ship), Line(deed, tone="good"), say("deed.narrate"))
    gunners = {post.who.actor_id: post.who for post in posts(play, ship)[1:]}
    for aim in declared.aims:
        if aim.gunner is None and free:
            ask_to_fire(play, encounter, ship, pilot(play, ship), aim)
        elif aim.gunner in gunners:
            ask_to_fire(play, encounter, ship, gunners[aim.gunner], aim)
