"""The actions for tests taken from a sheet: of a characteristic, a skill or a power, or opposed."""

from fractions import Fraction

from tabard.rules import Act, Form, Line, Plan, Play, Saying, action, forms, say
from tabard.systems.etoiles import criticals
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.characters import Character, require_able
from tabard.systems.etoiles.items import Power, Skill
from tabard.systems.etoiles.resolution import (
    Difficulty,
    DifficultyChoice,
    PlannedTest,
    plan_test,
    winner,
)


class CharacteristicTest(Form):
    """The form of a test of a characteristic, with or without a skill."""

    characteristic: Characteristic = forms.choice("force", "field")
    difficulty: Difficulty = forms.choice("normal")
    skill: str | None = forms.item("skill")


class OpposedTest(CharacteristicTest):
    """The form of an opposed test, with what the rival tests."""

    against: Characteristic = forms.choice("force", "field")
    rival_skilled: bool = forms.switch()


def _plan_unopposed(test: PlannedTest, title: Saying) -> Plan:
    def resolve(play: Play) -> None:
        result = test.roll(play)
        play.tell(title, *result.lines(), *criticals.apply_critical(play, result))

    return Plan(resolve, test.chance)


@action("test", sheets=(Character,), from_sheet="characteristic")
def characteristic_test(act: Act, form: CharacteristicTest) -> Plan:
    skill = require_able(act).item(Skill, form.skill)
    test = plan_test(act, act.subject, form.characteristic, form.difficulty, skill=skill)
    return _plan_unopposed(
        test, say("tests", who=act.subject, what=say(f"field.{form.characteristic}"))
    )


@action("skill", glyph="book", sheets=(Character,), item=Skill)
def skill_test(act: Act, form: DifficultyChoice) -> Plan:
    require_able(act)
    skill = act.item(Skill)
    test = plan_test(act, act.subject, skill.characteristic, form.difficulty, skill=skill)
    return _plan_unopposed(test, say("tests", who=act.subject, what=skill.name))


class PowerTest(DifficultyChoice):
    """The form of the test that casts a power."""

    skill: str | None = forms.item("skill")


@action("cast", glyph="sparkles", sheets=(Character,), item=Power)
def cast(act: Act, form: PowerTest) -> Plan:
    who, sheet, power = act.subject, require_able(act), act.item(Power)
    title = say("casts", who=who, power=power.name)

    def fizzle(play: Play) -> None:
        play.remove_condition(who, "disrupted")
        play.tell(title, Line(say("casts.lost"), tone="bad"))

    if who.has_condition("disrupted"):
        return Plan(fizzle, Fraction(0))
    skill, rank = sheet.item(Skill, form.skill), sheet.power_rank(power)
    return _plan_unopposed(
        plan_test(act, who, "power", form.difficulty, skill=skill, rank=rank), title
    )


@action("oppose", sheets=(Character,), target="token", targets=(Character,))
def oppose(act: Act, form: OpposedTest) -> Plan:
    who, rival, skill = act.subject, act.target, require_able(act).item(Skill, form.skill)
    mine = plan_test(act, who, form.characteristic, form.difficulty, skill=skill)
    theirs = plan_test(act, rival, form.against, role="target", skilled=form.rival_skilled)

    def resolve(play: Play) -> None:
        results = mine.roll(play), theirs.roll(play)
        best = winner(*results)
        verdict = say("opposed.won", who=best.test.subject) if best else say("opposed.tied")
        lines = [
            line
            for result in results
            for line in (*result.lines(), *criticals.apply_critical(play, result))
        ]
        play.tell(say("opposes", who=who, rival=rival), *lines, Line(verdict, tone="heading"))

    return Plan(resolve, mine.chance_against(theirs))
