"""Altering emotions (altération des émotions): the target's Volonté test sets the difficulty."""

from fractions import Fraction

from tabard.rules import Act, Line, Number, Plan, Play, say
from tabard.systems.polaris.action_kinds import aimed_action
from tabard.systems.polaris.resolution import PlannedTest, penalty_term, plan_other_test, plan_test
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.sheets.base import Being


@aimed_action("sway", glyph="sparkles", at_once=True)
def sway(act: Act) -> Plan:
    who, target, mind = act.subject, act.target, act.target.read(Being)
    shield = penalty_term("mental_shield", target.number(mind.mental_shield))
    test = plan_test(act, score_for(act, "emotions").plus(shield))
    will = plan_other_test(
        act, "rival", target, attribute_score(act, target, "will", mind.will_left)
    )

    def against_resistance(modifier: Number | int) -> PlannedTest:
        return test.plus(penalty_term("difficulty", modifier))

    def resolve(play: Play) -> None:
        resistance = will.roll(play)
        result = against_resistance(resistance.gain).roll(play)
        play.tell(
            say("sways", who=who, target=target),
            *resistance.lines(target),
            *result.lines(who),
            Line(say("swayed" if result.success else "unswayed", target=target), tone="heading"),
        )

    resistances = will.outcomes(lambda verdict: verdict.gain).items()
    return Plan(
        resolve, sum((p * against_resistance(gain).chance for gain, p in resistances), Fraction(0))
    )
