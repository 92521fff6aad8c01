"""Breaking free (se dégager): an extended opposition of Strength (Force), an exchange at a time."""

from tabard.rules import Act, Die, Line, Plan, Play, Refusal, Subject, say, word
from tabard.systems.polaris.action_kinds import combat_action, creature_action
from tabard.systems.polaris.combat.encounter import on_turn
from tabard.systems.polaris.contests.extended_opposition import remaining_line
from tabard.systems.polaris.creatures.victims import bond_between, bonds_of, end_lapsed_ties
from tabard.systems.polaris.opposed_tests import RolledOpposition
from tabard.systems.polaris.resolution import (
    D20,
    PlannedTest,
    Score,
    penalty_term,
    plan_other_test,
    plan_test,
)
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.sheets.base import Being
from tabard.systems.polaris.sheets.creatures import Creature

_SUIT = word("field.exoskeleton")


@combat_action("escape", glyph="move", target="token", targets=(Creature,))
def escape(act: Act) -> Plan:
    return _struggle(act, act.target, act.subject)


@creature_action("engulf", glyph="drop")
def engulf(act: Act) -> Plan:
    if act.subject.read(Creature).nature != "proteus":
        raise Refusal("subject_unfit", name=act.subject.name)
    return _struggle(act, act.subject, act.target)


def _struggle(act: Act, creature: Subject, victim: Subject) -> Plan:
    if not bond_between(act.world, creature, victim, "hold"):
        raise Refusal("target_unfit", name=act.target.name)
    if not act.subject.read(Being).strength_left:
        raise act.refusal("no_strength", name=act.subject.name)
    proteus = creature.read(Creature).nature == "proteus"
    theirs = _plan_strength_test(act, "victim", victim, creature if proteus else None)
    its = _plan_strength_test(act, "creature", creature, victim if proteus else None)
    suited = proteus and victim.read(Being).exoskeleton
    integrity_die = act.die("integrity_die", D20, of=victim) if suited else None

    def resolve(play: Play) -> None:
        opposed = RolledOpposition(theirs.roll(play), its.roll(play))
        for who, result in ((victim, opposed.theirs), (creature, opposed.mine)):
            sheet = who.read(Being)
            lost = sheet.strength_lost + min(result.gain.value, sheet.strength_left)
            play.edit(who, strength_lost=lost)
        strained = (
            _damage_exoskeleton(play, victim, opposed, integrity_die) if integrity_die else []
        )
        play.tell(
            say("struggles", who=victim, creature=creature),
            *opposed.mine.lines(victim),
            *opposed.theirs.lines(creature),
            *strained,
            _strength_line(play, victim),
            _strength_line(play, creature),
            Line(
                say(_update_grip(play, creature, victim), target=victim), tone="heading", apart=True
            ),
        )

    return on_turn(act, Plan(resolve))


def _plan_strength_test(
    act: Act, key: str, who: Subject, measured_against: Subject | None
) -> PlannedTest:
    """Plan one side's Strength test. Against a proteus, the weaker takes the gap as a penalty."""
    left = who.read(Being).strength_left
    score = attribute_score(act, who, "strength", left)
    if other := measured_against:
        gap = other.number(other.read(Being).strength_left) - who.number(left)
        score = score.plus(penalty_term("gap", gap.map(lambda points: max(points, 0))))
    return plan_other_test(act, key, who, score)


def _damage_exoskeleton(
    play: Play, victim: Subject, opposed: RolledOpposition, die: Die
) -> list[Line]:
    """Wear down the victim's exoskeleton (exo-squelette) if a proteus has won the exchange."""
    suit = victim.read(Being).exoskeleton
    if suit is None or not opposed.lost:
        return []
    left = max(suit.integrity - (opposed.theirs.gain.value - opposed.mine.gain.value), 0)
    level = victim.number(left).called("level")
    result = PlannedTest(Score.plain(level, victim), level, die).roll(play)
    play.edit(victim, suit, integrity=left, broken=not result.success)
    worn = say("integrity.left", before=suit.integrity, after=left)
    return [
        *result.lines(_SUIT, modifier=False),
        Line(worn, secret=victim.secret),
        *([] if result.success else [Line(say("suit.broken"), tone="bad")]),
    ]


def _strength_line(play: Play, who: Subject) -> Line:
    return remaining_line(who, "strength", play.fresh(who).read(Being).strength_left)


def _update_grip(play: Play, creature: Subject, victim: Subject) -> str:
    """Free or engulf the victim as the exchange decides, and return the word key that says so.

    A spent creature lets go even of a spent victim.
    """
    sheet = play.fresh(creature).read(Creature)
    if not sheet.strength_left:
        for bond in bonds_of(play, creature, "hold"):
            if bond.victim.read(Being).grip == "held":
                play.edit(bond.victim, grip="free")
        end_lapsed_ties(play)
        return "is_free"
    if play.fresh(victim).read(Being).strength_left:
        return "still_held"
    if sheet.nature != "proteus":
        return "is_spent"
    play.edit(victim, grip="engulfed")
    return "is_engulfed"


@combat_action("rest", glyph="heart")
def rest(act: Act) -> Plan:
    who, lost = act.subject, act.subject.read(Being).strength_lost
    if not lost:
        raise Refusal("subject_unfit", name=who.name)
    test = plan_test(act, score_for(act, "endurance"))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        play.edit(who, strength_lost=max(lost - 1 - result.gain.value, 0))
        play.tell(say("rests", who=who), *result.lines(), _strength_line(play, who))

    return on_turn(act, Plan(resolve, test.chance))
