"""The round's fourth step: ships act by falling margin, in waves of equal margins.

All of a wave's shots are fired before any of its hits is answered, so none can cancel another.
"""

from tabard.rules import Encounter, Line, Play, Subject, say, word
from tabard.systems.starwars.space.crews import pilot, posts
from tabard.systems.starwars.space.evasion import ask_evasion
from tabard.systems.starwars.space.gunnery import call_shot
from tabard.systems.starwars.space.sorties import Sortie, active_ships, amend, amend_skies, skies


def resume_actions(play: Play, encounter: Encounter) -> bool:
    if hits := skies(play, encounter).hits:
        amend_skies(play, encounter, hits=hits[1:])
        ask_evasion(play, encounter, hits[0])
        return True
    ranked = [(ship.recall(Sortie).rank, ship) for ship in active_ships(play, encounter)]
    best = max((rank for rank, _ in ranked if rank is not None), default=None)
    if best is None:
        return False
    for rank, ship in ranked:
        if rank == best:
            _call(play, encounter, ship)
    return True


def _call(play: Play, encounter: Encounter, ship: Subject) -> None:
    declared = ship.recall(Sortie)
    free = declared.action == "pending"
    amend(play, ship, rank=None, action="unused" if free else declared.action)
    if free and declared.intent == "other":
        amend(play, ship, action="taken")
        deed = say("plain", text=declared.deed or word("deed.untold"))
        play.tell(say("deed.done", ship=ship), Line(deed, tone="good"), say("deed.narrate"))
    gunners = {post.who.actor.id: post.who for post in posts(play, ship)[1:]}
    for aim in declared.aims:
        if aim.gunner is None and free:
            call_shot(play, encounter, ship, pilot(play, ship), aim)
        elif aim.gunner in gunners:
            call_shot(play, encounter, ship, gunners[aim.gunner], aim)
