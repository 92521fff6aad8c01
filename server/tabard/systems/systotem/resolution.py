"""How a test (jet) is resolved: a pool of d10 and its bonuses must exceed a threshold (SdD)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tabard.rules import Act, Form, Line, Number, Phrase, Play, forms, say, summed, word
from tabard.systems.systotem.action_penalty import action_penalty, count_action
from tabard.systems.systotem.characters import Character, is_dead
from tabard.systems.systotem.dice_pools import DicePool, exceeds
from tabard.systems.systotem.skills import Skill, Speciality
from tabard.systems.systotem.totems import MAX_RANK, Totem, totem_name


class SpiritSpending(Form):
    """The form field for the Spirit (Esprit) points spent on a test."""

    spent: int = forms.integer(0, 0, 99)


class _SpecialityChoice(Form):
    speciality: str | None = forms.item("speciality")


class ChosenBonuses(SpiritSpending, _SpecialityChoice):
    """The form fields for what a character may add to any test: Spirit and a speciality."""


@dataclass(frozen=True, slots=True)
class Approach:
    """What a test is rolled with: a totem with or without a skill, or else two totems."""

    totem: Totem
    skill: Skill | None = None
    second: Totem | None = None

    @classmethod
    def of(cls, skill: Skill | None, unskilled: Totem) -> "Approach":
        return cls(skill.totem if skill else unskilled, skill)

    @property
    def name(self) -> Phrase:
        other = totem_name(self.second) if self.second else self.skill and self.skill.name
        first = totem_name(self.totem)
        return word("pair", first=first, second=other) if other else first


@dataclass(frozen=True, slots=True)
class RolledTest:
    """A rolled test, with the numbers that make its total and its threshold."""

    rank: Number
    lost: Number
    dice: Number
    bonuses: Sequence[Number]
    threshold_terms: Sequence[Number]
    """The terms that add up to the threshold, its base first."""

    @property
    def total(self) -> Number:
        return summed([self._dice_value, *self.bonuses]).called("total")

    @property
    def threshold(self) -> Number:
        return summed(self.threshold_terms).called("threshold")

    @property
    def success(self) -> bool:
        return exceeds(self.total.value, self.threshold.value)

    def lines(self, approach: Phrase | None = None) -> list[Line]:
        """Return the card's lines.

        Which terms a line leaves out says something of a sheet, so the line is as secret as they
        are.
        """
        total, threshold, (base, *added) = self.total, self.threshold, self.threshold_terms
        verdict = say("success" if self.success else "failure")
        half = [self._dice_value.called("half")] if self._pool.halved else []
        caption = say("plain", text=approach or word("line.roll"))
        lines = [
            Line(verdict, [total, threshold], "good" if self.success else "bad"),
            Line(caption, [self.dice, *half, *self.bonuses], secret=total.secret),
        ]
        if self.lost.value:
            lines.append(Line(say("line.pool"), [self.rank, self.lost], secret=total.secret))
        if reasons := [term for term in added if term.value or term.overridden]:
            lines.append(Line(say("line.threshold"), [base, *reasons], secret=threshold.secret))
        return lines

    @property
    def _pool(self) -> DicePool:
        return DicePool(self.rank.value, self.lost.value)

    @property
    def _dice_value(self) -> Number:
        return self.dice.map(self._pool.worth)


class PlannedTest(NamedTuple):
    """A test that is ready to roll."""

    name: Phrase
    rank: Number
    chance: Fraction
    roll: Callable[[Play], RolledTest]
    """Roll the test, which spends the Spirit and counts as one of the round's actions."""


def plan_test(
    act: Act, approach: Approach, effort: ChosenBonuses, threshold_terms: Sequence[Number]
) -> PlannedTest:
    """Plan a test by the action's subject.

    `threshold_terms` must have been through `act.number`; the penalty for the round's earlier
    actions is added here.
    """
    who, sheet = act.subject, act.subject.read(Character)
    if act.within and who.is_fighter:
        threshold_terms = [
            *threshold_terms,
            act.number("strain", action_penalty(who, act.within), signed=True),
        ]
    totem = max(approach.totem, approach.second or approach.totem, key=sheet.totem)
    label = totem_name(totem)
    label = word("figure.weakened", totem=label) if sheet.is_weakened(totem) else label
    bonuses = [act.number("totem", who.number(sheet.totem(totem)), label=label, signed=True)]
    if approach.second:
        rank = bonuses[0].within(0, MAX_RANK).model_copy(update={"signed": False})
    else:
        level = approach.skill.level if approach.skill else 0
        rank = act.number("skill", who.number(level)).within(0, MAX_RANK)
    penalty = 0 if is_dead(who) else sheet.health.degree.penalty
    lost = act.number("wounds", who.number(penalty)).within(0, MAX_RANK)
    if speciality := sheet.item(Speciality, effort.speciality):
        bonuses.append(act.number("speciality", who.number(speciality.bonus), signed=True))
    spent = effort.spent
    if spent:
        bonuses.append(act.number("spirit", who.number(spent), signed=True).within(0))
        spent = bonuses[-1].value
    if spent > sheet.spirit:
        raise act.refusal("spirit_short", spent=spent, left=sheet.spirit)
    pool = DicePool(rank.value, lost.value)
    die = act.die("dice", pool.formula, of=who)

    def roll(play: Play) -> RolledTest:
        if spent:
            play.edit(who, spirit=sheet.spirit - spent)
        count_action(play, act)
        return RolledTest(rank, lost, die.roll(play), bonuses, threshold_terms)

    chance = pool.chance(summed(bonuses).value, summed(threshold_terms).value)
    return PlannedTest(approach.name, rank, chance, roll)
