"""Medicine (Connaissance : Médecine): stabilising, starting the healing, and treating."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from tabard.rules import Act, Line, Mark, Plan, Play, Secret, say
from tabard.systems.systotem.action_penalty import count_action
from tabard.systems.systotem.characters import SHEETS, Character, character_action, is_dead
from tabard.systems.systotem.damage import health_line
from tabard.systems.systotem.resolution import Approach, ChosenBonuses, PlannedTest, plan_test
from tabard.systems.systotem.settings import HouseRules

Care = Literal["stabilise", "start_healing", "treat"]
THRESHOLDS: dict[Care, int] = {"stabilise": 10, "start_healing": 10, "treat": 11}

_care_action = partial(
    character_action,
    glyph="medicine",
    target="token",
    targets=SHEETS,
    friendly=True,
    on_turn=True,
    at_once=True,
)


@_care_action("stabilise")
def stabilise(act: Act, form: ChosenBonuses) -> Plan:
    # Bleeding shows on the token, so this gives nothing away.
    if not _patient(act).is_bleeding:
        raise act.refusal("not_bleeding", name=act.target.name)

    def succeed(play: Play) -> list[Line]:
        play.edit(act.target, bleeding=False)
        return [Line(say("stabilised"), tone="good")]

    return _plan_care(act, "stabilise", _plan_care_test(act, "stabilise", form), succeed)


@_care_action("start_healing")
def start_healing(act: Act, form: ChosenBonuses) -> Plan:
    needless = _why_needless(act, "already_healing" if _patient(act).healing else None)

    def succeed(play: Play) -> list[Line]:
        sheet = play.edit(act.target, healing=True).read(Character)
        outlook = Line(say("plain", text=sheet.outlook), secret=act.target.secret)
        return [Line(say("healing_started"), tone="good"), outlook]

    test = _plan_care_test(act, "start_healing", form)
    return _plan_care(act, "start_healing", test, succeed, needless=needless)


@_care_action("treat")
def treat(act: Act, form: ChosenBonuses) -> Plan:
    patient, sheet = act.target, _patient(act)
    needless = _why_needless(act, "already_treated" if sheet.treated else None)
    test = _plan_care_test(act, "treat", form)
    if not test.rank.value:
        raise act.refusal("no_medicine", name=act.subject.name)

    def succeed(play: Play) -> list[Line]:
        better = sheet.health.after_healing(test.rank.value)
        after = play.edit(patient, damage=better.damage, rested=better.rested, treated=True)
        if not better.is_wounded:
            play.edit(patient, bleeding=False, healing=False)
        points = patient.gauge(sheet.damage - better.damage)
        return [Line(say("regains", points=points), tone="good"), health_line(after)]

    def fail(play: Play) -> list[Line]:
        if not play.settings(HouseRules).failed_treatment_counts:
            return []
        play.edit(patient, treated=True)
        return [Line(say("treatment_spent"))]

    return _plan_care(act, "treat", test, succeed, fail, needless)


def _patient(act: Act) -> Character:
    sheet = act.target.read(Character)
    if is_dead(act.target):
        raise act.refusal("dead", name=act.target.name)
    if not sheet.damage and _medic_knows(act, act.target.gauge(0).secret):
        raise act.refusal("unhurt", name=act.target.name)
    return sheet


def _medic_knows(act: Act, secret: Secret) -> bool:
    """Tell whether the medic knows a secret of the patient's without examining them.

    Players tell each other how they are; an NPC has to be examined.
    """
    return act.by_gm or act.target.sheet.is_pc or act.world.knows(act.subject.owner, secret)


def _why_needless(act: Act, cause: str | None) -> str | None:
    """Return why the care can do nothing, or None.

    If the medic knows it already, refuse instead.
    """
    if cause and _medic_knows(act, act.target.secret):
        raise act.refusal(cause, name=act.target.name)
    return cause if act.target.read(Character).damage else "unhurt"


def _plan_care_test(act: Act, care: Care, effort: ChosenBonuses) -> PlannedTest:
    patient, sheet = act.target, act.target.read(Character)
    threshold_terms = [
        act.number("base", THRESHOLDS[care]),
        act.number("penalty", patient.number(sheet.medicine_penalty), signed=True),
        act.number("time", patient.number(sheet.care_time), signed=True),
        act.number("equipment", patient.number(sheet.care_equipment), signed=True),
    ]
    skill = act.subject.read(Character).skill_for("for_medicine")
    approach = Approach.of(skill, act.world.settings(HouseRules).medicine_totem)
    return plan_test(act, approach, effort, threshold_terms)


_Effect = Callable[[Play], list[Line]]


def _plan_care(
    act: Act,
    care: Care,
    test: PlannedTest,
    succeed: _Effect,
    fail: _Effect = lambda _: [],
    needless: str | None = None,
) -> Plan:
    who, patient = act.subject, act.target
    oneself = who.actor_id == patient.actor_id

    def resolve(play: Play) -> None:
        if needless:
            count_action(play, act)
            finding = Line(say(f"refusal.{needless}", name=patient), secret=who.secret)
            play.tell(say("examines", who=who, patient=patient), finding)
            return
        result = test.roll(play)
        title = say(f"cares.{care}{'.self' * oneself}", who=who, patient=patient)
        play.tell(title, *result.lines(test.name), *(succeed if result.success else fail)(play))

    arrow = [Mark("arrow", who, patient, who.team)] if who.token and not oneself else []
    return Plan(resolve, test.chance, arrow)
