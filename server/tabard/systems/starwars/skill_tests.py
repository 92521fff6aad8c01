"""The actions for tests that a character takes at will: alone, or in a contest with a rival."""

from tabard.rules import (
    Act,
    Line,
    Model,
    Number,
    Phrase,
    Plan,
    Play,
    Saying,
    Standing,
    action,
    chance,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.starwars.characters import Character, score_terms
from tabard.systems.starwars.resolution import (
    DifficultyChoice,
    PlannedTest,
    margin,
    plan_test,
    succeeds,
)
from tabard.systems.starwars.skills import Root, Skill


class RootTest(DifficultyChoice):
    """The form of a test of a root (racine), without a skill."""

    root: Root = forms.choice("senses", "field")


@action("test", sheets=(Character,), from_sheet="root")
def root_test(act: Act, form: RootTest) -> Plan:
    return _plan_unopposed(act, form, form.root, None)


@action("skill_test", sheets=(Character,), item=Skill)
def skill_test(act: Act, form: DifficultyChoice) -> Plan:
    skill = act.item(Skill)
    return _plan_unopposed(act, form, skill.base, skill)


def _plan_named_test(
    act: Act, form: DifficultyChoice, root: Root, skill: Skill | None
) -> tuple[PlannedTest, str | Phrase]:
    """Plan a test of a skill, or else of a root, and return it with the name of what it tests."""
    test = plan_test(act, score_terms(act.subject, root, skill), form.modifier)
    return test, skill.name if skill else word(f"field.{root}")


def _plan_unopposed(act: Act, form: DifficultyChoice, root: Root, skill: Skill | None) -> Plan:
    test, what = _plan_named_test(act, form, root, skill)

    def resolve(play: Play) -> None:
        play.tell(say("tests", who=act.subject, what=what), *test.roll(play).lines())

    return Plan(resolve, test.chance)


class Contest(RootTest):
    """The form of one side's test in a contest, where one success excludes the other."""

    skill: str | None = forms.item("skill")


class Challenge(Model):
    """The challenger's result, kept while the rival is asked to answer."""

    by: Saying
    margin: Number | None
    """The challenger's margin, or None if they failed."""


@action("contest", glyph="flag", sheets=(Character,), target="token", targets=(Character,))
def contest(act: Act, form: Contest) -> Plan:
    who, rival = act.subject, act.target
    test, what = _plan_named_test(act, form, form.root, who.sheet.item(Skill, form.skill))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        play.tell(say("contests", who=who, rival=rival, what=what), *result.lines())
        memo = Challenge(
            by=say("plain", text=who), margin=result.margin if result.success else None
        )
        default = Contest(root=form.root, difficulty=form.difficulty)
        # To choose a test, the rival must know what is contested, even by someone unseen.
        text = say("contests", who=who, rival=rival, what=say("plain", text=what))
        play.ask("oppose", rival, text, memo=memo, default=default)

    return Plan(resolve, test.chance)


@prompt("oppose")
def oppose(act: Act, form: Contest, memo: Challenge) -> Plan:
    who = act.subject
    test, what = _plan_named_test(act, form, form.root, who.sheet.item(Skill, form.skill))
    score, difficulty = test.score.value, test.difficulty.value
    theirs = memo.margin and act.number("to_beat", memo.margin)
    to_beat = Standing.of(theirs is not None, theirs.value if theirs else 0)

    def reached(face: int) -> Standing:
        return Standing.of(succeeds(face, score, difficulty), margin(face, score, difficulty))

    def resolve(play: Play) -> None:
        result = test.roll(play)
        own = reached(result.face.value)
        if own == to_beat:
            outcome = say("contest.tied" if result.success else "contest.void")
        else:
            outcome = say("contest.won", who=who if own > to_beat else memo.by)
        play.tell(say("tests", who=who, what=what), *result.lines(), Line(outcome, tone="heading"))

    return Plan(resolve, chance(1, 20, lambda face: reached(face) > to_beat))
