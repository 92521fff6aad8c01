"""The level at which someone takes a test, with all that weighs on them."""

from dataclasses import replace

from tabard.rules import Number, Phrase, Play, Refusal, Subject, World, word
from tabard.systems.polaris.creatures.bonds import beings, bond_on, loosen
from tabard.systems.polaris.sheets.beings import Attribute, Being
from tabard.systems.polaris.sheets.skills import UNTRAINED, Skill, Use
from tabard.systems.polaris.trials import Score, hindrance


def attribute_score(world: World, who: Subject, key: Attribute, value: int | None = None) -> Score:
    """`value` is what a contest has left of it."""
    return _burdened(world, who, bare_score(who, key, value))


def bare_score(who: Subject, key: Attribute, value: int | None = None) -> Score:
    level = who.read(Being).attribute(key) if value is None else value
    return Score.plain(_base(who, level, word(f"field.{key}")), who)


def skill_score(world: World, who: Subject, skill: Skill) -> Score:
    mastery = who.number(skill.mastery).called("mastery", signed=True)
    return _burdened(world, who, Score((_base(who, skill.level, skill.name),), mastery, who))


def score_for(world: World, who: Subject, use: Use) -> Score:
    """With the best skill for that use, or else half an attribute if it can be tried untrained."""
    sheet = who.read(Being)
    if skill := sheet.skill_for(use):
        return skill_score(world, who, skill)
    if use not in UNTRAINED:
        raise Refusal("subject_unfit", name=who.name)
    label = word("untrained", attribute=word(f"field.{UNTRAINED[use]}"))
    base = _base(who, getattr(sheet, UNTRAINED[use]) // 2, label)
    return _burdened(world, who, Score((base,), who.number(0).called("mastery", signed=True), who))


def with_edge(who: Subject, score: Score) -> Score:
    """For attacking or hiding, which use up what a reaction duel has won."""
    if not (edge := who.read(Being).edge):
        return score

    def spend(play: Play) -> None:
        score.spend(play)
        play.edit(who, edge=0)

    return replace(score.plus(who.number(edge).called("edge", signed=True)), spend=spend)


def _base(who: Subject, level: int, label: Phrase | str) -> Number:
    return who.number(level).model_copy(update={"key": "base", "label": label})


def _burdened(world: World, who: Subject, score: Score) -> Score:
    sheet = who.read(Being)
    pain = sheet.pain if sheet.pain and bond_on(world, who, "pain") else 0
    terms = (
        who.number(sheet.wound_penalty).called("wounds", signed=True),
        hindrance("pain", who.number(pain)),
        who.number(sheet.help).called("help", signed=True),
    )

    def spend(play: Play) -> None:
        if pain != sheet.pain:
            loosen(play)
        if sheet.help or sheet.helpers:
            play.edit(who, help=0, helpers=0)
            for helper in beings(play):
                if who.actor.id in (helped := helper.read(Being).helping.split()):
                    play.edit(helper, helping=" ".join(id for id in helped if id != who.actor.id))

    return replace(score.plus(*(term for term in terms if term.value)), spend=spend)
