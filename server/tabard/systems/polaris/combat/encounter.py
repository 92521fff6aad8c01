"""The combat encounter: turns in order of Reaction (Réaction), with one action in each."""

from tabard.rules import (
    Act,
    Board,
    Encounter,
    Fight,
    Line,
    Model,
    Phase,
    Plan,
    Play,
    Refusal,
    Saying,
    Secret,
    Subject,
    World,
    say,
    word,
)
from tabard.systems.polaris.creatures.victims import end_lapsed_ties
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import BEINGS, Creature

_ACTION = "action"


class Turn(Model):
    """What a combatant has spent in a round."""

    round: int = 0
    spent: tuple[str, ...] = ()
    """The action, and the token of each victim who has been squeezed."""


def on_turn(act: Act, plan: Plan, spending: str = _ACTION) -> Plan:
    """Restrict a plan to its subject's turn, and make it spend their action.

    It is checked last, so that what someone can never do is not offered as merely out of turn.
    """
    who, encounter = act.subject, act.within
    if encounter is None or not who.is_fighter:
        return plan
    if not who.has_turn(encounter):
        raise Refusal("out_of_turn", name=who.name)
    if spending in (spent := _spent(who, encounter)):
        raise act.refusal("already_acted", name=who.name)

    def resolve(play: Play) -> None:
        play.remember(who, Turn(round=encounter.round, spent=(*spent, spending)))
        plan.resolve(play)

    return Plan(resolve, plan.chance, plan.marks)


def require_reach(act: Act) -> None:
    if act.subject.steps_to(act.target) > act.world.settings(HouseRules).melee_reach:
        raise act.refusal("out_of_reach", name=act.target.name)


def wound_secret(world: World, who: Subject) -> Secret:
    """Return who may read a victim's wounds: everyone, if the victim is out or wounds are shown."""
    return () if who.is_out or world.settings(HouseRules).wounds_shown else who.secret


def _spent(who: Subject, encounter: Encounter) -> tuple[str, ...]:
    turn = who.recall(Turn)
    return turn.spent if turn.round == encounter.round else ()


def _begin(act: Act) -> Plan:
    if sum(not fighter.is_out for fighter in act.world.fighters(act.encounter, Being)) < 2:
        raise act.refusal("alone")
    return Plan()


def _initiative(act: Act) -> Plan:
    def reaction(fighter: Subject) -> float:
        label = word("party.figure", party=fighter.mention, figure=word("field.reaction"))
        value = fighter.number(fighter.read(Being).reaction)
        return act.number(f"reaction {fighter.token_id}", value, label=label).value

    ranks = [
        (fighter, reaction(fighter)) for fighter in act.subjects if isinstance(fighter.sheet, Being)
    ]
    return Plan(lambda play: play.rank(ranks))


def _end_if_won(play: Play, encounter: Encounter) -> None:
    """End the fight once at most one team stands.

    A fight within one team goes on until one of its members is left.
    """
    end_lapsed_ties(play)
    fighters = play.fighters(encounter, Being)
    able = [fighter for fighter in fighters if not fighter.is_out]
    if not able:
        _finish(play, encounter, say("no_winner"))
    elif len({fighter.team for fighter in fighters}) > 1:
        if len({fighter.team for fighter in able}) == 1:
            _finish(play, encounter, say("victory", team=play.team_name(able[0].team)))
    elif len(able) == 1:
        _finish(play, encounter, say("prevails", who=able[0]))


def _finish(play: Play, encounter: Encounter, outcome: Saying) -> None:
    for fighter in play.fighters(encounter, Being):
        if isinstance(fighter.sheet, Creature) and fighter.sheet.frenzy_turns:
            play.edit(fighter, frenzy_turns=0)
    play.finish(encounter, outcome)
    play.tell(say("combat.ended", round=encounter.round), Line(outcome, tone="heading"))


def _board(world: World, encounter: Encounter) -> Board:
    def note(fighter: Subject) -> Line:
        if fighter.has_turn(encounter) and _ACTION in _spent(fighter, encounter):
            return Line(say("has_acted"))
        health = fighter.read(Being).health.label
        return Line(say("plain", text=health), secret=wound_secret(world, fighter))

    return Board(notes={who.token_id: note(who) for who in world.fighters(encounter, Being)})


COMBAT = Fight(
    "combat",
    (Phase("turns", turns=True),),
    sheets=BEINGS,
    begin=_begin,
    initiative=_initiative,
    watch=_end_if_won,
    conclude=lambda play, encounter: _finish(play, encounter, say("encounter.stopped")),
    board=_board,
)
