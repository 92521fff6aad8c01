"""The tests that a character takes from their sheet: plain, of a skill, of a power, opposed."""

from fractions import Fraction

from tabard.rules import Act, Form, Line, Plan, Play, Saying, action, forms, say
from tabard.systems.etoiles import criticals, trials
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.characters import Character, able
from tabard.systems.etoiles.items import Power, Skill
from tabard.systems.etoiles.trials import Difficulty, Trial


class Attempt(Form):
    difficulty: Difficulty = forms.choice("normal")


class Check(Form):
    characteristic: Characteristic = forms.choice("force", "field")
    difficulty: Difficulty = forms.choice("normal")
    skill: str | None = forms.item("skill")


class Opposition(Check):
    against: Characteristic = forms.choice("force", "field")
    rival_skilled: bool = forms.switch()


def _plan(trial: Trial, title: Saying) -> Plan:
    def resolve(play: Play) -> None:
        result = trial.roll(play)
        play.tell(title, *result.lines(), *criticals.follow(play, result))

    return Plan(resolve, trial.chance)


@action("test", sheets=(Character,), from_sheet="characteristic")
def check(act: Act, form: Check) -> Plan:
    skill = able(act).item(Skill, form.skill)
    trial = trials.prepare(act, act.subject, form.characteristic, form.difficulty, skill=skill)
    return _plan(trial, say("tests", who=act.subject, what=say(f"field.{form.characteristic}")))


@action("skill", glyph="book", sheets=(Character,), item=Skill)
def use_skill(act: Act, form: Attempt) -> Plan:
    able(act)
    skill = act.item(Skill)
    trial = trials.prepare(act, act.subject, skill.characteristic, form.difficulty, skill=skill)
    return _plan(trial, say("tests", who=act.subject, what=skill.name))


class Casting(Attempt):
    skill: str | None = forms.item("skill")


@action("cast", glyph="sparkles", sheets=(Character,), item=Power)
def cast(act: Act, form: Casting) -> Plan:
    who, sheet, power = act.subject, able(act), act.item(Power)
    title = say("casts", who=who, power=power.name)

    def fizzle(play: Play) -> None:
        play.relieve(who, "disrupted")
        play.tell(title, Line(say("casts.lost"), tone="bad"))

    if who.token and "disrupted" in who.token.conditions:
        return Plan(fizzle, Fraction(0))
    skill, rank = sheet.item(Skill, form.skill), sheet.power_rank(power)
    return _plan(trials.prepare(act, who, "power", form.difficulty, skill=skill, rank=rank), title)


@action("oppose", sheets=(Character,), target="token", targets=(Character,))
def oppose(act: Act, form: Opposition) -> Plan:
    who, rival, skill = act.subject, act.target, able(act).item(Skill, form.skill)
    mine = trials.prepare(act, who, form.characteristic, form.difficulty, skill=skill)
    theirs = trials.prepare(act, rival, form.against, role="target", skilled=form.rival_skilled)

    def resolve(play: Play) -> None:
        results = mine.roll(play), theirs.roll(play)
        best = trials.winner(*results)
        verdict = say("opposed.won", who=best.trial.subject) if best else say("opposed.tied")
        lines = [line for one in results for line in (*one.lines(), *criticals.follow(play, one))]
        play.tell(say("opposes", who=who, rival=rival), *lines, Line(verdict, tone="heading"))

    return Plan(resolve, mine.chance_against(theirs))
