"""Character creation, and advancement with personality points (points de personnalité, PP)."""

from tabard.rules import Act, Form, Line, Plan, Play, Refusal, action, forms, say, word
from tabard.systems.starwars.characters import CHARACTERISTICS, UNROLLED, Character
from tabard.systems.starwars.skills import MASTERY_COSTS, Skill


@action("create", sheets=(Character,), at_once=True, even_out=True, edits_sheet=True)
def create(act: Act) -> Plan:
    """Roll each characteristic that has been neither rolled nor typed in."""
    who = act.subject
    dice = {
        f"{key}_roll": act.die(key, "1d10", of=who, label=word(f"field.{key}"))
        for key in CHARACTERISTICS
        if getattr(who.sheet, f"{key}_roll") == UNROLLED
    }
    if not dice:
        raise Refusal("subject_unfit", name=who.name)

    def resolve(play: Play) -> None:
        rolled = {field: die.roll(play) for field, die in dice.items()}
        play.edit(who, None, **{field: number.value for field, number in rolled.items()})
        play.tell(say("created", who=who), Line(say("group.rolls"), list(rolled.values())))

    return Plan(resolve)


@action("train", glyph="star", sheets=(Character,), item=Skill, edits_sheet=True)
def train(act: Act) -> Plan:
    who, skill = act.subject, act.item(Skill)
    degree, points = skill.mastery + 1, who.read(Character).personality_points
    if degree not in MASTERY_COSTS:
        raise Refusal("subject_unfit", name=who.name)
    cost = act.number("cost", MASTERY_COSTS[degree])
    if cost.value > points:
        raise act.refusal("personality_short", cost=cost.value, points=points)

    def resolve(play: Play) -> None:
        play.edit(who, skill, mastery=degree)
        play.edit(who, personality_points=points - cost.value)
        learnt = say("trained.to", skill=skill.name, degree=word(f"mastery.{degree}"))
        left = who.number(points - cost.value).called("personality_points")
        play.tell(say("trained", who=who), Line(learnt, [cost, left], "good", who.secret))

    return Plan(resolve)


class SessionMarks(Form):
    """The form with which the GM marks a session out of 10 on three counts, to award PP."""

    obstacles: int = forms.slider(5, 0, 10)
    mission: int = forms.slider(5, 0, 10)
    roleplay: int = forms.slider(5, 0, 10)


@action("reward", glyph="coins", sheets=(Character,), many=True, even_out=True, gm_only=True)
def reward(act: Act, form: SessionMarks) -> Plan:
    earned = form.obstacles + form.mission + form.roleplay

    def resolve(play: Play) -> None:
        # Two tokens may wear one sheet.
        for who in {subject.actor_id: subject for subject in act.subjects}.values():
            play.edit(who, personality_points=who.read(Character).personality_points + earned)
            marks = [who.number(mark).called(key) for key, mark in vars(form).items()]
            line = Line(say("rewarded.with", points=earned), marks, "good", who.secret)
            play.tell(say("rewarded", who=who), line)

    return Plan(resolve)
