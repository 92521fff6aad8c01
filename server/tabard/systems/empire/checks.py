"""Testing a skill, a skill that one lacks, or a bare characteristic."""

from tabard.rules import Act, Form, Line, Number, Plan, Play, Saying, action, forms, say, word
from tabard.systems.empire.characters import MOST_DESTINY, Character, bring_into_play
from tabard.systems.empire.settings import HouseRules
from tabard.systems.empire.skills import MARKS, Characteristic, Skill
from tabard.systems.empire.trials import (
    BARE_DICE,
    DICE,
    Difficulty,
    Precision,
    plan_trial,
    succeeds,
    verdict,
)


class Task(Form):
    difficulty: Difficulty = forms.choice("average", buttons=True)
    precision: Precision = forms.choice("normal", buttons=True)
    destiny_spent: int = forms.integer(0, 0, MOST_DESTINY)


class Talent(Form):
    characteristic: Characteristic = forms.choice("dexterity", "field")


class UnskilledTask(Task, Talent):
    pass


@action("skill_test", sheets=(Character,), item=Skill)
def skill_test(act: Act, form: Task) -> Plan:
    skill = act.item(Skill)
    title = say("tests", who=act.subject, what=skill.name)
    return _attempt(act, form, title, skill.characteristic, skill)


@action("unskilled_test", sheets=(Character,))
def unskilled_test(act: Act, form: UnskilledTask) -> Plan:
    title = say("tests.unskilled", who=act.subject, what=word(f"field.{form.characteristic}"))
    return _attempt(act, form, title, form.characteristic, None)


@action("characteristic_test", sheets=(Character,), from_sheet="characteristic")
def characteristic_test(act: Act, form: Talent) -> Plan:
    who = act.subject
    trial = plan_trial(act, _characteristic(act, form.characteristic), BARE_DICE)

    def resolve(play: Play) -> None:
        bring_into_play(play, who)
        title = say("tests", who=who, what=word(f"field.{form.characteristic}"))
        play.tell(title, verdict(trial.die.roll(play), trial.threshold))

    return Plan(resolve, trial.chance)


def _characteristic(act: Act, key: Characteristic) -> Number:
    value = act.subject.number(getattr(act.subject.sheet, key))
    return act.number("characteristic", value, label=word(f"field.{key}"))


def _attempt(act: Act, task: Task, title: Saying, key: Characteristic, skill: Skill | None) -> Plan:
    who, spent = act.subject, task.destiny_spent
    destiny = who.read(Character).destiny
    if spent > max(destiny, 0):
        raise act.refusal("destiny_short", spent=spent, destiny=destiny)
    if spent:
        threshold = who.number(spent)
        left = who.number(destiny - spent).called("destiny_left")
        basis = Line(say("destiny.spent", points=threshold), [left], secret=who.secret)
    else:
        level = skill.level if skill else act.world.settings(HouseRules).unskilled_level
        terms = [_characteristic(act, key), act.number("level", who.number(level), signed=True)]
        threshold = terms[0] + terms[1]
        basis = Line(say("figure.threshold"), terms, secret=who.secret)
    dice = DICE[task.difficulty][task.precision]
    trial = plan_trial(act, act.number("threshold", threshold), dice)
    dice = trial.dice.value
    rating = say(
        "task",
        difficulty=word(f"difficulty.{task.difficulty}"),
        precision=word(f"task.{task.precision}"),
        dice=dice,
    )

    def resolve(play: Play) -> None:
        bring_into_play(play, who, **({"destiny": destiny - spent} if spent else {}))
        rolled, note = trial.die.roll(play), None
        if skill and task.precision == "precise" and succeeds(rolled.value, trial.threshold.value):
            if spent:
                note = Line(say("mark.forgone"), secret=who.secret)
            elif dice in MARKS:
                play.edit(who, skill, marks=skill.marks_with(dice))
                note = Line(say("mark.earned", skill=skill.name, dice=dice), (), "good", who.secret)
        play.tell(title, rating, verdict(rolled, trial.threshold), basis, note)

    return Plan(resolve, trial.chance)
