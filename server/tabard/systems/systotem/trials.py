"""The test (jet): a pool of d10 and its bonuses, whose total must exceed a threshold (SdD)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tabard.rules import (
    Act,
    Die,
    Form,
    Line,
    Number,
    Phrase,
    Play,
    forms,
    say,
    summed,
    word,
)
from tabard.systems.systotem.characters import Character, is_dead
from tabard.systems.systotem.pools import Pool, exceeds
from tabard.systems.systotem.skills import Skill, Speciality
from tabard.systems.systotem.strain import exert, strain
from tabard.systems.systotem.totems import HIGHEST_RANK, Totem, totem_name


class Spending(Form):
    spent: int = forms.integer(0, 0, 99)


class _Specialised(Form):
    speciality: str | None = forms.item("speciality")


class Effort(Spending, _Specialised):
    """What a character may add to any test."""


@dataclass(frozen=True, slots=True)
class Approach:
    """A totem with a skill or none, or else two totems."""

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


def _telling(terms: Iterable[Number]) -> list[Number]:
    return [term for term in terms if term.value or term.overridden]


@dataclass(frozen=True, slots=True)
class Result:
    rank: Number
    lost: Number
    dice: Number
    bonuses: Sequence[Number]
    hurdles: Sequence[Number]
    """What adds up to the threshold, its base first."""

    @property
    def total(self) -> Number:
        return summed([self._worth, *self.bonuses]).called("total")

    @property
    def threshold(self) -> Number:
        return summed(self.hurdles).called("threshold")

    @property
    def success(self) -> bool:
        return exceeds(self.total.value, self.threshold.value)

    def lines(self, approach: Phrase | None = None) -> list[Line]:
        """Which terms a line leaves out says something of a sheet, so it is as secret as they."""
        total, threshold, (base, *added) = self.total, self.threshold, self.hurdles
        verdict = say("success" if self.success else "failure")
        half = [self._worth.called("half")] if self._pool.halved else []
        caption = say("plain", text=approach or word("line.roll"))
        lines = [
            Line(verdict, [total, threshold], "good" if self.success else "bad"),
            Line(caption, [self.dice, *half, *self.bonuses], secret=total.secret),
        ]
        if self.lost.value:
            lines.append(Line(say("line.pool"), [self.rank, self.lost], secret=total.secret))
        if reasons := _telling(added):
            lines.append(Line(say("line.threshold"), [base, *reasons], secret=threshold.secret))
        return lines

    @property
    def _pool(self) -> Pool:
        return Pool(self.rank.value, self.lost.value)

    @property
    def _worth(self) -> Number:
        return self.dice.map(self._pool.worth)


@dataclass(frozen=True, slots=True)
class Trial:
    act: Act
    name: Phrase
    rank: Number
    lost: Number
    die: Die
    bonuses: Sequence[Number]
    hurdles: Sequence[Number]
    spent: int

    @property
    def chance(self) -> Fraction:
        pool = Pool(self.rank.value, self.lost.value)
        return pool.chance(summed(self.bonuses).value, summed(self.hurdles).value)

    def roll(self, play: Play) -> Result:
        """It spends the Esprit, and counts as one of the round's actions."""
        who = self.act.subject
        if self.spent:
            play.edit(who, spirit=who.read(Character).spirit - self.spent)
        exert(play, self.act)
        return Result(self.rank, self.lost, self.die.roll(play), self.bonuses, self.hurdles)


def plan_trial(act: Act, approach: Approach, effort: Effort, hurdles: Sequence[Number]) -> Trial:
    """`hurdles` have been through `act.number`; the round's earlier actions are added here."""
    who, sheet = act.subject, act.subject.read(Character)
    if act.within and who.combatant:
        hurdles = [*hurdles, act.number("strain", strain(who, act.within), signed=True)]
    totem = max(approach.totem, approach.second or approach.totem, key=sheet.totem)
    label = totem_name(totem)
    label = word("figure.weakened", totem=label) if sheet.is_weakened(totem) else label
    bonuses = [act.number("totem", who.number(sheet.totem(totem)), label=label, signed=True)]
    if approach.second:
        rank = bonuses[0].within(0, HIGHEST_RANK).model_copy(update={"signed": False})
    else:
        level = approach.skill.level if approach.skill else 0
        rank = act.number("skill", who.number(level)).within(0, HIGHEST_RANK)
    penalty = 0 if is_dead(who) else sheet.health.degree.penalty
    lost = act.number("wounds", who.number(penalty)).within(0, HIGHEST_RANK)
    if speciality := sheet.item(Speciality, effort.speciality):
        bonuses.append(act.number("speciality", who.number(speciality.bonus), signed=True))
    spent = effort.spent
    if spent:
        bonuses.append(act.number("spirit", who.number(spent), signed=True).within(0))
        spent = bonuses[-1].value
    if spent > sheet.spirit:
        raise act.refusal("spirit_short", spent=spent, left=sheet.spirit)
    die = act.die("dice", Pool(rank.value, lost.value).formula, of=who)
    return Trial(act, approach.name, rank, lost, die, bonuses, hurdles, spent)
