"""The three uses of Connaissance : Médecine."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from tabard.rules import Act, Line, Mark, Plan, Play, action, say
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.injuries import state_line
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.trials import Approach, Effort, Trial, plan_trial

Care = Literal["stabilise", "start_healing", "treat"]
THRESHOLDS: dict[Care, int] = {"stabilise": 10, "start_healing": 10, "treat": 11}

_care = partial(
    action,
    glyph="medicine",
    sheets=SHEETS,
    target="token",
    targets=SHEETS,
    friendly=True,
    encounter="combat",
    on_turn=True,
    outside=True,
    at_once=True,
)


@_care("stabilise")
def stabilise(act: Act, form: Effort) -> Plan:
    if not _patient(act).bleeding:
        raise act.refusal("not_bleeding", name=act.target.name)

    def succeed(play: Play) -> list[Line]:
        play.edit(act.target, bleeding=False)
        return [Line(say("stabilised"), tone="good")]

    return _plan(act, "stabilise", _trial(act, "stabilise", form), succeed)


@_care("start_healing")
def start_healing(act: Act, form: Effort) -> Plan:
    if _patient(act).healing:
        raise act.refusal("already_healing", name=act.target.name)

    def succeed(play: Play) -> list[Line]:
        sheet = play.edit(act.target, healing=True).read(Character)
        outlook = Line(say("plain", text=sheet.outlook), secret=act.target.secret)
        return [Line(say("healing_started"), tone="good"), outlook]

    return _plan(act, "start_healing", _trial(act, "start_healing", form), succeed)


@_care("treat")
def treat(act: Act, form: Effort) -> Plan:
    patient, health = act.target, _patient(act).health
    if _patient(act).treated:
        raise act.refusal("already_treated", name=patient.name)
    trial = _trial(act, "treat", form)
    if not trial.rank.value:
        raise act.refusal("no_medicine", name=act.subject.name)

    def succeed(play: Play) -> list[Line]:
        better = health.healed(trial.rank.value)
        after = play.edit(patient, damage=better.damage, rested=better.rested, treated=True)
        if not better.is_wounded:
            play.edit(patient, bleeding=False, healing=False)
        points = patient.gauge(health.damage - better.damage)
        return [Line(say("regains", points=points), tone="good"), state_line(after)]

    def fail(play: Play) -> list[Line]:
        if not play.settings(HouseRules).failed_treatment_counts:
            return []
        play.edit(patient, treated=True)
        return [Line(say("treatment_spent"))]

    return _plan(act, "treat", trial, succeed, fail)


def _patient(act: Act) -> Character:
    sheet = act.target.read(Character)
    if is_dead(act.target):
        raise act.refusal("dead", name=act.target.name)
    if not sheet.damage:
        raise act.refusal("unhurt", name=act.target.name)
    return sheet


def _trial(act: Act, care: Care, effort: Effort) -> Trial:
    patient, sheet = act.target, act.target.read(Character)
    hurdles = [
        act.number("base", THRESHOLDS[care]),
        act.number("penalty", patient.number(sheet.medicine_penalty), signed=True),
        act.number("time", patient.number(sheet.care_time), signed=True),
        act.number("equipment", patient.number(sheet.care_equipment), signed=True),
    ]
    skill = act.subject.read(Character).skill_for("for_medicine")
    approach = Approach.of(skill, act.world.settings(HouseRules).medicine_totem)
    return plan_trial(act, approach, effort, hurdles)


_Effect = Callable[[Play], list[Line]]


def _plan(
    act: Act, care: Care, trial: Trial, succeed: _Effect, fail: _Effect = lambda _: []
) -> Plan:
    who, patient = act.subject, act.target
    oneself = who.actor.id == patient.actor.id

    def resolve(play: Play) -> None:
        result = trial.roll(play)
        title = say(f"cares.{care}{'.self' * oneself}", who=who, patient=patient)
        play.tell(title, *result.lines(trial.name), *(succeed if result.success else fail)(play))

    arrow = [Mark("arrow", who, patient, who.team)] if who.token and not oneself else []
    return Plan(resolve, trial.chance, arrow)
