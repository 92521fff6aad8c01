"""The three uses of Connaissance : Médecine."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from tabard.rules import Act, Line, Mark, Plan, Play, Secret, action, say
from tabard.systems.systotem.characters import SHEETS, Character, is_dead
from tabard.systems.systotem.injuries import state_line
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.strain import exert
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
    # Bleeding shows on the token, so this gives nothing away.
    if not _patient(act).is_bleeding:
        raise act.refusal("not_bleeding", name=act.target.name)

    def succeed(play: Play) -> list[Line]:
        play.edit(act.target, bleeding=False)
        return [Line(say("stabilised"), tone="good")]

    return _plan(act, "stabilise", _trial(act, "stabilise", form), succeed)


@_care("start_healing")
def start_healing(act: Act, form: Effort) -> Plan:
    needless = _needless(act, "already_healing" if _patient(act).healing else None)

    def succeed(play: Play) -> list[Line]:
        sheet = play.edit(act.target, healing=True).read(Character)
        outlook = Line(say("plain", text=sheet.outlook), secret=act.target.secret)
        return [Line(say("healing_started"), tone="good"), outlook]

    trial = _trial(act, "start_healing", form)
    return _plan(act, "start_healing", trial, succeed, needless=needless)


@_care("treat")
def treat(act: Act, form: Effort) -> Plan:
    patient, health = act.target, _patient(act).health
    needless = _needless(act, "already_treated" if _patient(act).treated else None)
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

    return _plan(act, "treat", trial, succeed, fail, needless)


def _patient(act: Act) -> Character:
    sheet = act.target.read(Character)
    if is_dead(act.target):
        raise act.refusal("dead", name=act.target.name)
    if not sheet.damage and _is_evident(act, act.target.gauge(0).secret):
        raise act.refusal("unhurt", name=act.target.name)
    return sheet


def _is_evident(act: Act, secret: Secret) -> bool:
    """Players tell each other how they are; an NPC has to be examined."""
    return act.by_gm or act.target.sheet.is_pc or act.world.knows(act.subject.owner, secret)


def _needless(act: Act, cause: str | None) -> str | None:
    """Refuses care that can do nothing, unless the medic cannot know it: then, the reason."""
    if cause and _is_evident(act, act.target.secret):
        raise act.refusal(cause, name=act.target.name)
    return cause if act.target.read(Character).damage else "unhurt"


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
    act: Act,
    care: Care,
    trial: Trial,
    succeed: _Effect,
    fail: _Effect = lambda _: [],
    needless: str | None = None,
) -> Plan:
    who, patient = act.subject, act.target
    oneself = who.actor.id == patient.actor.id

    def resolve(play: Play) -> None:
        if needless:
            exert(play, act)
            finding = Line(say(f"refusal.{needless}", name=patient), secret=who.secret)
            play.tell(say("examines", who=who, patient=patient), finding)
            return
        result = trial.roll(play)
        title = say(f"cares.{care}{'.self' * oneself}", who=who, patient=patient)
        play.tell(title, *result.lines(trial.name), *(succeed if result.success else fail)(play))

    arrow = [Mark("arrow", who, patient, who.team)] if who.token and not oneself else []
    return Plan(resolve, trial.chance, arrow)
