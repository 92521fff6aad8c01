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
from tabard.systems.systotem.action_penalty import PENALTY_PER_ACTION, action_penalty, count_action
from tabard.systems.systotem.characters import SHEETS, Character
from tabard.systems.systotem.settings import HouseRules


@action("other", glyph="move", sheets=SHEETS, encounter="combat", at_once=True)
def other_action(act: Act) -> Plan:
    """Count an action or a reaction that needs no roll."""
    who, next_penalty = act.subject, action_penalty(act.subject, act.encounter) + PENALTY_PER_ACTION

    def resolve(play: Play) -> None:
        count_action(play, act)
        play.tell(say("acts", who=who), say("strained", strain=next_penalty))

    return Plan(resolve)


def _initiative(act: Act) -> Plan:
    usual = act.world.settings(HouseRules).usual_initiative
    return rolled_initiative(
        act, lambda who: (isinstance(who.sheet, Character) and who.sheet.initiative) or usual
    )


def _end_if_won(play: Play, encounter: Encounter) -> None:
    """End the fight once at most one team stands.

    A fight within one team goes on until the GM ends it.
    """
    fighters = play.fighters(encounter)
    standing = {fighter.team for fighter in fighters if not fighter.is_out}
    if (
        play.has_open_prompts(encounter)
        or len(standing) > 1
        or len({fighter.team for fighter in fighters}) < 2
    ):
        return
    outcome = say("victory", team=play.team_name(*standing)) if standing else say("no_victor")
    play.finish(encounter, outcome)
    play.tell(say("ended", round=encounter.round), Line(outcome, tone="heading"))


def _board(world: World, encounter: Encounter) -> Board:
    able = (
        fighter for fighter in world.fighters(encounter) if encounter.running and not fighter.is_out
    )
    penalties = {fighter.token_id: action_penalty(fighter, encounter) for fighter in able}
    return Board(notes={id: Line(say("strained", strain=n)) for id, n in penalties.items() if n})


COMBAT = Fight(
    "combat",
    (Phase("turns", turns=True),),
    sheets=SHEETS,
    initiative=_initiative,
    watch=_end_if_won,
    board=_board,
)
