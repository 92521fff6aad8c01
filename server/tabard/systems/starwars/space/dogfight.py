"""A space combat: its round, its beginning and its end."""

from tabard.rules import Act, Encounter, Fight, Phase, Plan, Play
from tabard.systems.starwars.sides import standing, victory
from tabard.systems.starwars.space.boards import board
from tabard.systems.starwars.space.declarations import ask_declarations, reveal
from tabard.systems.starwars.space.piloting import Surroundings, plan_piloting
from tabard.systems.starwars.space.shields import ask_shields
from tabard.systems.starwars.space.ships import Ship
from tabard.systems.starwars.space.sorties import STRUCTURE, active_ships, begin_round, skies
from tabard.systems.starwars.space.waves import resume_actions


def _begin(act: Act) -> Plan:
    if len(standing(active_ships(act.world, act.encounter))) < 2:
        raise act.refusal("one_side")
    return Plan()


def _open_round(play: Play, encounter: Encounter) -> None:
    if Surroundings.read(encounter.values).show_structure:
        for ship in active_ships(play, encounter):
            play.show_bars(ship)
    begin_round(play, encounter)
    ask_shields(play, encounter)


def _watch(play: Play, encounter: Encounter) -> None:
    """A wave is played out first, since its last hit may leave nobody."""
    if encounter.phase == "actions" and (play.prompts(encounter) or skies(play, encounter).hits):
        return
    ships = active_ships(play, encounter)
    if len(standing(ships)) < 2:
        STRUCTURE.finish(play, encounter, victory(play, ships))


SPACE = Fight(
    "space",
    (
        Phase("shields", enter=_open_round, waits=False, moves=False),
        Phase("declarations", enter=ask_declarations, waits=False, moves=False),
        Phase("piloting", enter=reveal, leave=plan_piloting, moves=False),
        Phase("actions", resume=resume_actions, moves=False),
    ),
    glyph="ship",
    seals=True,
    sheets=(Ship,),
    setup=Surroundings,
    begin=_begin,
    watch=_watch,
    conclude=STRUCTURE.stop,
    board=board,
)
