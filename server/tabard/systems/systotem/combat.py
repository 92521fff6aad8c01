"""Combat: turns by initiative, in which each action makes the next one harder."""

from tabard.rules import (
    Act,
    Board,
    Die,
    Encounter,
    Fight,
    Line,
    Number,
    Phase,
    Plan,
    Play,
    Subject,
    World,
    action,
    say,
    word,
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
    """A group rolls once, with its first member's formula."""
    usual, slots = act.world.settings(HouseRules).usual_initiative, dict[str, list[Subject]]()
    for one in act.subjects:
        slots.setdefault(one.combatant.slot if one.combatant else one.name, []).append(one)
    dice = {
        slot: act.die(
            f"initiative {first.place.id}",
            (isinstance(first.sheet, Character) and first.sheet.initiative) or usual,
            of=first,
            label=word("figure.initiative_of", name=first.mention),
            any_value=True,
        )
        for slot, (first, *_) in slots.items()
    }

    def resolve(play: Play) -> None:
        rolled = {slot: _initiative_of(play, die) for slot, die in dice.items()}
        order = sorted(slots, key=lambda slot: -rolled[slot].value)
        play.rank([(one, rolled[slot].value) for slot in order for one in slots[slot]])
        lines = (Line(say("plain", text=slots[slot]), [rolled[slot]]) for slot in order)
        play.tell(say("figure.initiative"), *lines)

    return Plan(resolve)


def _initiative_of(play: Play, die: Die) -> Number:
    """A typed number is shown as one, rather than as a roll of no dice."""
    rolled = die.roll(play).called("initiative")
    typed = die.formula.lowest == die.formula.highest
    return rolled.model_copy(update={"roll": None}) if typed else rolled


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
