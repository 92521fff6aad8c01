"""The actions for tests that a character takes at will, or that the GM calls for."""

from typing import Literal

from tabard.rules import GM_ONLY, Act, Form, Number, Plan, Play, Saying, forms, prompt, say
from tabard.systems.systotem.characters import character_action
from tabard.systems.systotem.resolution import Approach, ChosenBonuses, PlannedTest, plan_test
from tabard.systems.systotem.skills import Skill
from tabard.systems.systotem.totems import Totem


class _TotemsAndSkill(Form):
    totem: Totem = forms.choice("eagle")
    skill: str | None = forms.item("skill")
    second_totem: Literal["none", Totem] = forms.choice("none", "totem", when=("skill", (None,)))


class _Threshold(Form):
    threshold: int = forms.integer(10, 0, 999)


class ThresholdTest(_Threshold, _TotemsAndSkill):
    """The form fields that say what is tested, and against what threshold."""

    def approach(self, act: Act) -> Approach:
        skill = act.subject.sheet.item(Skill, self.skill)
        if skill or self.second_totem == "none":
            return Approach(self.totem, skill)
        if self.second_totem == self.totem:
            raise act.refusal("same_totem")
        return Approach(self.totem, second=self.second_totem)


class FreeTest(ChosenBonuses, ThresholdTest):
    """The form of a test of any totem, alone or with a skill or a second totem."""


class _TotemOverride(Form):
    totem: Literal["usual", Totem] = forms.choice("usual")


class SkillTest(ChosenBonuses, _Threshold, _TotemOverride):
    """The form of a test taken from a skill's row."""


class CalledTest(ThresholdTest):
    """The form of a test that the GM calls for, whose threshold may be secret."""

    secret: bool = forms.switch()

    def question(self, act: Act) -> Saying:
        return say("called", what=self.approach(act).name, threshold=self._threshold)

    def plan_test(self, act: Act, effort: ChosenBonuses) -> PlannedTest:
        threshold = act.number("threshold", self._threshold)
        return plan_test(act, self.approach(act), effort, [threshold])

    @property
    def _threshold(self) -> Number:
        return Number(value=self.threshold, secret=GM_ONLY if self.secret else ())


@character_action("test", from_sheet="totem")
def free_test(act: Act, form: FreeTest) -> Plan:
    threshold = act.number("threshold", form.threshold)
    return _plan_unopposed(act, plan_test(act, form.approach(act), form, [threshold]))


@character_action("skill_test", item=Skill)
def skill_test(act: Act, form: SkillTest) -> Plan:
    skill, threshold = act.item(Skill), act.number("threshold", form.threshold)
    approach = Approach(skill.totem if form.totem == "usual" else form.totem, skill)
    return _plan_unopposed(act, plan_test(act, approach, form, [threshold]))


@character_action("call", glyph="bell", gm_only=True)
def call(act: Act, form: CalledTest) -> Plan:
    text = form.question(act)
    return Plan(
        lambda play: play.ask("attempt", act.subject, text, memo=form, encounter=act.within)
    )


@prompt("attempt")
def attempt(act: Act, form: ChosenBonuses, memo: CalledTest) -> Plan:
    return _plan_unopposed(act, memo.plan_test(act, form))


def _plan_unopposed(act: Act, test: PlannedTest) -> Plan:
    def resolve(play: Play) -> None:
        play.tell(say("tests", who=act.subject, what=test.name), *test.roll(play).lines())

    return Plan(resolve, test.chance)
