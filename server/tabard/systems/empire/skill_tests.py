"""The actions that test a skill, a skill that the character lacks, or a bare characteristic."""

from tabard.rules import Act, Form, Line, Number, Plan, Play, Saying, action, forms, say, word
from tabard.systems.empire.characters import MAX_DESTINY, Character, bring_into_play
from tabard.systems.empire.resolution import (
    CHARACTERISTIC_DICE,
    DICE,
    Difficulty,
    Precision,
    plan_test,
    succeeds,
    verdict_line,
)
from tabard.systems.empire.settings import HouseRules
from tabard.systems.empire.skills import MARK_DICE, Characteristic, Skill


class SkillTest(Form):
    """The form of a skill test: its difficulty, its precision and the destiny spent on it."""

    difficulty: Difficulty = forms.choice("average", buttons=True)
    precision: Precision = forms.choice("normal", buttons=True)
    destiny_spent: int = forms.integer(0, 0, MAX_DESTINY)


class CharacteristicTest(Form):
    """The form that picks the characteristic to test."""

    characteristic: Characteristic = forms.choice("dexterity", "field")


class UnskilledTest(SkillTest, CharacteristicTest):
    """The form of a test of a skill that the character lacks."""


@action("skill_test", sheets=(Character,), item=Skill)
def skill_test(act: Act, form: SkillTest) -> Plan:
    skill = act.item(Skill)
    title = say("tests", who=act.subject, what=skill.name)
    return _plan_skill_test(act, form, title, skill.characteristic, skill)


@action("unskilled_test", sheets=(Character,))
def unskilled_test(act: Act, form: UnskilledTest) -> Plan:
    title = say("tests.unskilled", who=act.subject, what=word(f"field.{form.characteristic}"))
    return _plan_skill_test(act, form, title, form.characteristic, None)


@action("characteristic_test", sheets=(Character,), from_sheet="characteristic")
def characteristic_test(act: Act, form: CharacteristicTest) -> Plan:
    who, threshold = act.subject, _characteristic(act, form.characteristic)
    test = plan_test(act, threshold, CHARACTERISTIC_DICE)

    def resolve(play: Play) -> None:
        bring_into_play(play, who)
        title = say("tests", who=who, what=word(f"field.{form.characteristic}"))
        play.tell(title, verdict_line(test.die.roll(play), threshold))

    return Plan(resolve, test.chance)


def _characteristic(act: Act, key: Characteristic) -> Number:
    value = act.subject.number(getattr(act.subject.sheet, key))
    return act.number("characteristic", value, label=word(f"field.{key}"))


def _plan_skill_test(
    act: Act, form: SkillTest, title: Saying, key: Characteristic, skill: Skill | None
) -> Plan:
    who, spent = act.subject, form.destiny_spent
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
    threshold = act.number("threshold", threshold)
    dice, die, chance = plan_test(act, threshold, DICE[form.difficulty][form.precision])
    rating = say(
        "task",
        difficulty=word(f"difficulty.{form.difficulty}"),
        precision=word(f"task.{form.precision}"),
        dice=dice,
    )

    def resolve(play: Play) -> None:
        bring_into_play(play, who, **({"destiny": destiny - spent} if spent else {}))
        rolled, note = die.roll(play), None
        if skill and form.precision == "precise" and succeeds(rolled.value, threshold.value):
            if spent:
                note = Line(say("mark.forgone"), secret=who.secret)
            elif dice in MARK_DICE:
                play.edit(who, skill, marks=skill.marks_with(dice))
                note = Line(say("mark.earned", skill=skill.name, dice=dice), (), "good", who.secret)
        play.tell(title, rating, verdict_line(rolled, threshold), basis, note)

    return Plan(resolve, chance)
