"""Altering emotions (altération des émotions): the target's Volonté test sets the difficulty."""

from fractions import Fraction

from tabard.rules import Act, Line, Number, Plan, Play, action, say
from tabard.systems.polaris.scores import attribute_score, score_for
from tabard.systems.polaris.sheets.beings import Being
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.trials import Trial, hindrance, plan_side, plan_trial


@action("sway", glyph="sparkles", sheets=BEINGS, target="token", targets=BEINGS, at_once=True)
def sway(act: Act) -> Plan:
    who, target, mind = act.subject, act.target, act.target.read(Being)
    shield = hindrance("mental_shield", target.number(mind.mental_shield))
    trial = plan_trial(act, score_for(act.world, who, "emotions").plus(shield))
    will = plan_side(
        act, "rival", target, attribute_score(act.world, target, "will", mind.will_left)
    )

    def against(modifier: Number | int) -> Trial:
        return trial.plus(hindrance("difficulty", modifier))

    def resolve(play: Play) -> None:
        resistance = will.roll(play)
        result = against(resistance.gain).roll(play)
        play.tell(
            say("sways", who=who, target=target),
            *resistance.lines(target),
            *result.lines(who),
            Line(say("swayed" if result.success else "unswayed", target=target), tone="heading"),
        )

    resistances = will.outcomes(lambda verdict: verdict.gain).items()
    return Plan(resolve, sum((p * against(gain).chance for gain, p in resistances), Fraction(0)))
