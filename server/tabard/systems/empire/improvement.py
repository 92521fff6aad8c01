"""Improvement (amélioration) of skills: from marks when a session (séance) ends, or by training."""

from collections.abc import Callable
from typing import Literal

from tabard.rules import (
    Act,
    Form,
    Line,
    Model,
    Phrase,
    Plan,
    Play,
    Refusal,
    Subject,
    action,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.empire.characters import MAX_DESTINY, Character, all_characters, bring_into_play
from tabard.systems.empire.settings import HouseRules
from tabard.systems.empire.skills import MAX_LEVEL, Skill


class Reward(Form):
    """The form that chooses what a successful try earns: a level, or destiny points."""

    reward: Literal["level", "destiny"] = forms.choice("level")


class SuccessfulTry(Model):
    """A skill as it was when its improvement try succeeded."""

    skill: str
    name: str
    level: int


def _plan_tries(act: Act, who: Subject, skill: Skill) -> Callable[[Play], list[Line]]:
    """Plan a marked skill's tries, which stop at the first success, since it earns one reward."""
    key = f"{who.actor_id} {skill.id}"
    label = word("figure.threshold_of", who=who.mention, skill=skill.name)
    threshold = act.number(f"threshold {key}", who.number(skill.threshold), label=label)
    tries = [
        act.die(
            f"try {key} {count}",
            f"{dice}d6",
            label=word("figure.try", who=who.mention, skill=skill.name, count=count),
        )
        for count, dice in enumerate(skill.tries, 1)
    ]

    def roll(play: Play) -> list[Line]:
        play.edit(who, skill, marks="")
        lines = []
        for dice, die in zip(skill.tries, tries, strict=True):
            figures = [die.roll(play).called("roll"), threshold.called("to_exceed")]
            passed = figures[0].value > threshold.value
            text = say("try.passed" if passed else "try.failed", skill=skill.name, dice=dice)
            lines.append(Line(text, figures, "good" if passed else "bad", who.secret))
            if passed:
                _ask_reward(play, who, skill)
                break
        return lines

    return roll


@action("end_session", glyph="star", gm_only=True)
def end_session(act: Act) -> Plan:
    marked = []
    for who in all_characters(act.world):
        rolls = [_plan_tries(act, who, skill) for skill in who.sheet.items(Skill) if skill.tries]
        if rolls:
            marked.append((who, rolls))

    def resolve(play: Play) -> None:
        # It reads the same whether or not an NPC has marks.
        played = any(who.sheet.is_pc for who, _ in marked)
        play.tell(say("session.over"), say("session.tries" if played else "session.unmarked"))
        for who, rolls in marked:
            lines = [line for roll in rolls for line in roll(play)]
            play.tell(say("tries", who=who), *lines)

    return Plan(resolve)


def _ask_reward(play: Play, who: Subject, skill: Skill) -> None:
    choices: dict[str, Phrase] = {}
    if skill.level < MAX_LEVEL:
        choices["level"] = word("reward.level")
    if skill.level > 0:
        choices["destiny"] = word("reward.points", points=skill.level)
    reason = "either" if len(choices) > 1 else next(iter(choices))
    play.ask(
        "improve",
        who,
        say(f"offer.{reason}", skill=skill.name, level=who.number(skill.level)),
        memo=SuccessfulTry(skill=skill.id, name=skill.name, level=skill.level),
        default=Reward(reward="level" if "level" in choices else "destiny"),
        choices={"reward": choices},
    )


@prompt("improve")
def improve(act: Act, form: Reward, memo: SuccessfulTry) -> Plan:
    who = act.subject
    if form.reward == "destiny":
        return _gain_destiny(act, memo)
    if skill := who.sheet.item(Skill, memo.skill):
        return _gain_level(act, skill, 1, "improves")
    lost = Line(say("reward.lost", skill=memo.name), secret=who.secret)
    return Plan(lambda play: play.tell(say("tries", who=who), lost))


class Training(Form):
    """The form that picks the skill to train."""

    skill: str | None = forms.item("skill", optional=False, origin="house")


@action("train", glyph="book", sheets=(Character,), gm_only=True)
def train(act: Act, form: Training) -> Plan:
    """Raise a skill by training (entraînement)."""
    if (skill := act.subject.sheet.item(Skill, form.skill)) is None:
        raise Refusal("item_not_found")
    if skill.level < 0:
        raise act.refusal("untrainable", skill=skill.name)
    return _gain_level(act, skill, act.world.settings(HouseRules).training_gain, "trains")


def _gain_level(act: Act, skill: Skill, levels: int, title: str) -> Plan:
    who, levels_left = act.subject, MAX_LEVEL - skill.level
    if levels_left < 1:
        raise act.refusal("mastered", skill=skill.name, level=MAX_LEVEL)
    level = (
        skill.level + act.number("levels", min(levels, levels_left)).within(1, levels_left).value
    )

    def resolve(play: Play) -> None:
        play.edit(who, skill, level=level)
        text = say("gained.level", skill=skill.name, before=skill.level, after=level)
        play.tell(say(title, who=who), Line(text, (), "good", who.secret))

    return Plan(resolve)


def _gain_destiny(act: Act, memo: SuccessfulTry) -> Plan:
    who = act.subject
    points = act.number("points", who.number(memo.level)).within(0, MAX_DESTINY)
    destiny = min(who.read(Character).destiny + points.value, MAX_DESTINY)

    def resolve(play: Play) -> None:
        bring_into_play(play, who, destiny=destiny)
        text = say("gained.destiny", skill=memo.name, points=points)
        line = Line(text, [who.number(destiny).called("destiny")], "good", who.secret)
        play.tell(say("chooses_destiny", who=who), line)

    return Plan(resolve)
