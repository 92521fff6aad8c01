"""Explosives (explosifs): the better a charge is set, the harder it is to defuse."""

from tabard.rules import Act, Line, Plan, Play, say
from tabard.systems.polaris.action_kinds import device_action
from tabard.systems.polaris.devices.identification import applies, with_identification
from tabard.systems.polaris.resolution import DifficultyChoice, penalty_term, plan_test
from tabard.systems.polaris.scores import score_for
from tabard.systems.polaris.sheets.devices import Device


@device_action("arm", glyph="bomb")
def arm(act: Act, form: DifficultyChoice) -> Plan:
    who, charge = act.subject, act.target
    applicable = applies(act, "charge", when_set=False, otherwise="already_armed")
    sheet = charge.read(Device)
    test = plan_test(act, score_for(act, "explosives").plus(form.term))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        play.edit(charge, armed=result.success, setter_modifier=result.gain.value)
        complexity = charge.number(sheet.complexity).called("complexity")
        armed = say("charge.armed", difficulty=complexity + result.gain)
        play.tell(
            say("arms", who=who, target=charge),
            *result.lines(),
            Line(armed, [complexity, result.gain], "heading")
            if result.success
            else Line(say("charge.unarmed"), tone="heading"),
        )

    return with_identification(act, Plan(resolve, test.chance), applicable=applicable)


@device_action("defuse", glyph="shield")
def defuse(act: Act) -> Plan:
    who, charge = act.subject, act.target
    applicable = applies(act, "charge", when_set=True, otherwise="not_armed")
    sheet = charge.read(Device)
    score = score_for(act, "explosives").plus(
        penalty_term("complexity", charge.number(sheet.complexity)),
        penalty_term("setter", charge.number(sheet.setter_modifier)),
    )
    test = plan_test(act, score)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        if result.success:
            play.edit(charge, armed=False, setter_modifier=0)
        outcome = Line(say("charge.defused" if result.success else "charge.live"), tone="heading")
        play.tell(say("defuses", who=who, target=charge), *result.lines(modifier=False), outcome)

    return with_identification(act, Plan(resolve, test.chance), applicable=applicable)
