"""Using the Force (pouvoirs spéciaux). The rules pay and test; the GM applies the effect."""

from tabard.rules import Act, Line, Mark, Plan, Play, action, say
from tabard.systems.starwars.characters import Character, score_terms
from tabard.systems.starwars.combat import require_action, spend_action
from tabard.systems.starwars.gear import Power
from tabard.systems.starwars.resolution import DifficultyChoice, plan_test
from tabard.systems.starwars.skills import Skill


@action(
    "use_power",
    glyph="sparkles",
    sheets=(Character,),
    item=Power,
    encounter="combat",
    phases=("powers",),
    outside=True,
)
def use_power(act: Act, form: DifficultyChoice) -> Plan:
    who, power = act.subject, act.item(Power)
    require_action(act)
    points = who.read(Character).force_points
    cost = act.number("cost", who.number(power.cost), decisive=False)
    if cost.value > points:
        raise act.refusal("force_short", cost=cost.value, points=points)
    score = score_terms(who, "force", who.sheet.item(Skill, power.skill))
    test = plan_test(act, score, form.modifier) if power.tested else None

    def resolve(play: Play) -> None:
        spend_action(play, act)
        play.edit(who, force_points=points - cost.value)
        result = test.roll(play) if test else None
        works = result is None or result.success
        left = who.gauge(points - cost.value).called("left")
        play.tell(
            say("uses", who=who, power=power.name),
            *(result.lines() if result else ()),
            Line(power.effect, tone="good") if works and power.effect else None,
            Line(say("field.force_points"), [cost, left]),
            marks=[Mark("ring", who, team=who.team, radius=1.5)] if works else (),
        )

    return Plan(resolve, test.chance if test else None)
