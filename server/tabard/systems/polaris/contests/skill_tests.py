"""The actions for tests taken at will: alone, or against a rival who is asked for their own."""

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
    combine,
    forms,
    prompt,
    say,
    word,
)
from tabard.systems.polaris.action_kinds import aimed_action
from tabard.systems.polaris.opposed_tests import winning_line
from tabard.systems.polaris.resolution import DifficultyChoice, PlannedTest, plan_test
from tabard.systems.polaris.scores import attribute_score, skill_score, with_edge
from tabard.systems.polaris.sheets.base import Attribute
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.sheets.skills import Skill

NamedTest = tuple[PlannedTest, Phrase | str]
"""A test, and the name of what is tested."""


class AttributeTest(DifficultyChoice):
    """The form of a test of an attribute."""

    attribute: Attribute = forms.choice("perception", "field")


class AnyTest(DifficultyChoice):
    """The form of a test of any skill, or else of an attribute."""

    skill: str | None = forms.item("skill", label="field.tested_skill")
    attribute: Attribute = forms.choice("strength", "field", when=("skill", (None,)))


def plan_named_test(act: Act, form: DifficultyChoice, what: Skill | Attribute) -> NamedTest:
    who = act.subject
    if not isinstance(what, Skill):
        score = attribute_score(act, who, what)
        return plan_test(act, score.plus(form.term)), word(f"field.{what}")
    score = skill_score(act, what)
    score = with_edge(who, score) if what.use in ("stealth", "melee", "shooting") else score
    return plan_test(act, score.plus(form.term)), what.name


def plan_chosen_test(act: Act, form: AnyTest) -> NamedTest:
    return plan_named_test(act, form, act.subject.sheet.item(Skill, form.skill) or form.attribute)


@action("test", sheets=BEINGS, from_sheet="attribute")
def attribute_test(act: Act, form: AttributeTest) -> Plan:
    return _plan_unopposed(act, *plan_named_test(act, form, form.attribute))


@action("skill_test", sheets=BEINGS, item=Skill)
def skill_test(act: Act, form: DifficultyChoice) -> Plan:
    return _plan_unopposed(act, *plan_named_test(act, form, act.item(Skill)))


def _plan_unopposed(act: Act, test: PlannedTest, what: Phrase | str) -> Plan:
    def resolve(play: Play) -> None:
        play.tell(say("tests", who=act.subject, what=what), *test.roll(play).lines())

    return Plan(resolve, test.chance)


class Challenge(Model):
    """The challenger's result, kept while the rival is asked to answer."""

    challenger: Saying
    margin: Number
    """The challenger's margin, or 0 if they failed."""


@aimed_action("oppose", glyph="flag")
def oppose(act: Act, form: AnyTest) -> Plan:
    who, rival = act.subject, act.target
    test, what = plan_chosen_test(act, form)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        title = say("opposes", who=who, rival=rival, what=what)
        play.tell(title, *result.lines(modifier=False))
        margin = result.margin.map(lambda value: value * result.success)
        same = (skill.id for skill in rival.sheet.items(Skill) if skill.name == what)
        default = AnyTest(skill=next(same, None), attribute=form.attribute)
        memo = Challenge(challenger=say("plain", text=who), margin=margin)
        # To choose a test, the rival must know what is contested, even by someone unseen.
        text = say("opposes", who=who, rival=rival, what=say("plain", text=what))
        play.ask("resist", rival, text, memo=memo, default=default)

    # The odds of winning are not known until the rival has chosen their test.
    return Plan(resolve)


@prompt("resist")
def resist(act: Act, form: AnyTest, memo: Challenge) -> Plan:
    who, to_beat = act.subject, act.number("to_beat", memo.margin).within(0)
    theirs = Standing.of(to_beat.value > 0, to_beat.value)
    # They may have been struck down while the question waited.
    if who.is_out:
        line = winning_line(memo.challenger if theirs.succeeds else None, to_beat)
        return Plan(lambda play: play.tell(say("cannot_resist", who=who), line))
    test, what = plan_chosen_test(act, form)

    def resolve(play: Play) -> None:
        result = test.roll(play)
        mine = result.verdict.standing
        lead = combine(lambda *_: abs(mine.margin - theirs.margin), result.margin, to_beat)
        winner = None if mine == theirs else who if mine > theirs else memo.challenger
        # They default to the challenger's skill, so naming it would say whether they have it.
        tested = Line(say("plain", text=what), secret=who.secret)
        lines = result.lines(modifier=False)
        play.tell(say("resists", who=who), tested, *lines, winning_line(winner, lead))

    return Plan(resolve, test.chance_that(lambda verdict: verdict.standing > theirs))
