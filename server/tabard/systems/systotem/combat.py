"""Combat: turns by initiative, in which each action makes the next one harder."""

from tabard.rules import (
    Act,
    Board,
    Encounter,
    Fight,
    Line,
    Phase,
    Plan,
    Play,
    World,
    action,
    rolled_initiative,
    say,
)
from tabard.systems.systotem.characters import SHEETS, Character
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.strain import STEP, exert, strain


@action("other", glyph="move", sheets=SHEETS, encounter="combat", at_once=True)
def other_action(act: Act) -> Plan:
    """An action or a reaction that needs no roll."""
    who, next_strain = act.subject, strain(act.subject, act.encounter) + STEP

    def resolve(play: Play) -> None:
        exert(play, act)
        play.tell(say("acts", who=who), say("strained", strain=next_strain))

    return Plan(resolve)


def _initiative(act: Act) -> Plan:
    usual = act.world.settings(HouseRules).usual_initiative
    return rolled_initiative(
        act, lambda one: (isinstance(one.sheet, Character) and one.sheet.initiative) or usual
    )


def _watch(play: Play, encounter: Encounter) -> None:
    """A fight within one team goes on until the GM ends it."""
    fighters = play.fighters(encounter)
    standing = {one.team for one in fighters if not one.is_out}
    if play.prompts(encounter) or len(standing) > 1 or len({one.team for one in fighters}) < 2:
        return
    outcome = say("victory", team=play.team_name(*standing)) if standing else say("no_victor")
    play.finish(encounter, outcome)
    play.tell(say("ended", round=encounter.round), Line(outcome, tone="heading"))


def _board(world: World, encounter: Encounter) -> Board:
    able = (one for one in world.fighters(encounter) if encounter.running and not one.is_out)
    strains = {one.place.id: strain(one, encounter) for one in able}
    return Board(notes={id: Line(say("strained", strain=n)) for id, n in strains.items() if n})


COMBAT = Fight(
    "combat",
    (Phase("turns", turns=True),),
    sheets=SHEETS,
    initiative=_initiative,
    watch=_watch,
    board=_board,
)
