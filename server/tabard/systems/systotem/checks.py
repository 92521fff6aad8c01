"""Tests that a character takes at will, or that the GM calls for."""

from typing import Literal

from tabard.rules import GM_ONLY, Act, Form, Number, Plan, Play, Saying, action, forms, prompt, say
from tabard.systems.systotem.characters import SHEETS
from tabard.systems.systotem.skills import Skill
from tabard.systems.systotem.totems import Totem
from tabard.systems.systotem.trials import Approach, Effort, Trial, plan_trial


class _Totems(Form):
    totem: Totem = forms.choice("eagle")
    skill: str | None = forms.item("skill")
    second_totem: Literal["none", Totem] = forms.choice("none", "totem", when=("skill", (None,)))


class _Rated(Form):
    threshold: int = forms.integer(10, 0, 999)


class Task(_Rated, _Totems):
    def approach(self, act: Act) -> Approach:
        skill = act.subject.sheet.item(Skill, self.skill)
        if skill or self.second_totem == "none":
            return Approach(self.totem, skill)
        if self.second_totem == self.totem:
            raise act.refusal("same_totem")
        return Approach(self.totem, second=self.second_totem)


class FreeTest(Effort, Task):
    pass


class _Leaning(Form):
    totem: Literal["usual", Totem] = forms.choice("usual")


class SkillTest(Effort, _Rated, _Leaning):
    pass


class Call(Task):
    """A test as the GM sets it."""

    secret: bool = forms.switch()

    def question(self, act: Act) -> Saying:
        return say("called", what=self.approach(act).name, threshold=self._threshold)

    def trial(self, act: Act, effort: Effort) -> Trial:
        hurdle = act.number("threshold", self._threshold)
        return plan_trial(act, self.approach(act), effort, [hurdle])

    @property
    def _threshold(self) -> Number:
        return Number(value=self.threshold, secret=GM_ONLY if self.secret else ())


@action("test", sheets=SHEETS, from_sheet="totem", encounter="combat", outside=True)
def free_test(act: Act, form: FreeTest) -> Plan:
    hurdle = act.number("threshold", form.threshold)
    return _alone(plan_trial(act, form.approach(act), form, [hurdle]))


@action("skill_test", sheets=SHEETS, item=Skill, encounter="combat", outside=True)
def skill_test(act: Act, form: SkillTest) -> Plan:
    skill, hurdle = act.item(Skill), act.number("threshold", form.threshold)
    approach = Approach(skill.totem if form.totem == "usual" else form.totem, skill)
    return _alone(plan_trial(act, approach, form, [hurdle]))


@action("call", glyph="bell", sheets=SHEETS, gm_only=True, encounter="combat", outside=True)
def call(act: Act, form: Call) -> Plan:
    text = form.question(act)
    return Plan(
        lambda play: play.ask("attempt", act.subject, text, memo=form, encounter=act.within)
    )


@prompt("attempt")
def attempt(act: Act, form: Effort, memo: Call) -> Plan:
    return _alone(memo.trial(act, form))


def _alone(trial: Trial) -> Plan:
    def resolve(play: Play) -> None:
        title = say("tests", who=trial.act.subject, what=trial.name)
        play.tell(title, *trial.roll(play).lines())

    return Plan(resolve, trial.chance)
