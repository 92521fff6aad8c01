"""The level at which someone takes a test, with their wounds, their pain and others' help."""

from dataclasses import replace

from tabard.rules import Act, Number, Phrase, Play, Refusal, Subject, word
from tabard.systems.polaris.creatures.victims import all_beings, end_lapsed_ties, is_tied
from tabard.systems.polaris.resolution import Score, penalty_term
from tabard.systems.polaris.sheets.base import Attribute, Being
from tabard.systems.polaris.sheets.skills import UNTRAINED, Skill, SkillUse


def attribute_score(act: Act, who: Subject, key: Attribute, value: int | None = None) -> Score:
    """Return the score for an attribute, or for `value` if a contest has left only that of it."""
    return _with_modifiers(act, who, bare_score(who, key, value))


def bare_score(who: Subject, key: Attribute, value: int | None = None) -> Score:
    """Return the score for an attribute, without wounds, pain or help."""
    level = who.read(Being).attribute(key) if value is None else value
    return Score.plain(_base(who, level, word(f"field.{key}")), who)


def skill_score(act: Act, skill: Skill) -> Score:
    """Return the score for a skill of whoever acts."""
    who = act.subject
    mastery = who.number(skill.mastery).called("mastery", signed=True)
    return _with_modifiers(act, who, Score((_base(who, skill.level, skill.name),), mastery, who))


def score_for(act: Act, use: SkillUse) -> Score:
    """Return the score for a use: the best skill, or half an attribute if it may be untrained."""
    who, sheet = act.subject, act.subject.read(Being)
    if skill := sheet.skill_for(use):
        return skill_score(act, skill)
    if use not in UNTRAINED:
        raise Refusal("subject_unfit", name=who.name)
    label = word("untrained", attribute=word(f"field.{UNTRAINED[use]}"))
    base = _base(who, getattr(sheet, UNTRAINED[use]) // 2, label)
    return _with_modifiers(
        act, who, Score((base,), who.number(0).called("mastery", signed=True), who)
    )


def with_edge(who: Subject, score: Score) -> Score:
    """Add the bonus won in a reaction duel, which attacking or hiding uses up."""
    if not (edge := who.read(Being).edge):
        return score

    def spend(play: Play) -> None:
        score.spend(play)
        play.edit(who, edge=0)

    return replace(score.plus(who.number(edge).called("edge", signed=True)), spend=spend)


def _base(who: Subject, level: int, label: Phrase | str) -> Number:
    return who.number(level).model_copy(update={"key": "base", "label": label})


def _with_modifiers(act: Act, who: Subject, score: Score) -> Score:
    sheet = who.read(Being)
    pain = sheet.pain if sheet.pain and is_tied(act.world, who, "pain") else 0
    terms = (
        who.number(sheet.wound_penalty).called("wounds", signed=True),
        penalty_term("pain", who.number(pain)),
        who.number(sheet.help).called("help", signed=True),
    )

    def spend(play: Play) -> None:
        if pain != sheet.pain:
            end_lapsed_ties(play)
        if sheet.help or sheet.helpers:
            play.edit(who, help=0, helpers=0)
            for helper in all_beings(play):
                if who.actor_id in (helped := helper.read(Being).helping.split()):
                    play.edit(helper, helping=" ".join(id for id in helped if id != who.actor_id))

    return replace(score.plus(*(term for term in terms if term.value)), spend=spend)
