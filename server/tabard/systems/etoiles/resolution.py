"""How a test (jet de caractéristique) is resolved: dice at or under a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Literal

from tabard.rules import (
    Act,
    Die,
    Form,
    Line,
    Number,
    Phrase,
    Play,
    Standing,
    Subject,
    chance,
    chance_to_beat,
    forms,
    outcomes,
    say,
    summed,
    word,
)
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.items import Skill
from tabard.systems.etoiles.settings import HouseRules

Difficulty = Literal["easy", "normal", "difficult"]
SIDES = 6


class DifficultyChoice(Form):
    """The form field for a test's difficulty."""

    difficulty: Difficulty = forms.choice("normal")


def standing(count: int, threshold: int, total: int) -> Standing:
    """Return a roll's success and margin.

    The lowest possible sum always succeeds, and the highest always fails.
    """
    succeeds = total == count or (total <= threshold and total != count * SIDES)
    return Standing(succeeds, threshold - total)


@cache
def chance_to_win(count: int, threshold: int, rival: int) -> Fraction:
    sides = (outcomes(count, SIDES, partial(standing, count, side)) for side in (threshold, rival))
    return chance_to_beat(*sides)


def chance_to_outroll(sides: int, edge: int) -> Fraction:
    """Return the chance that a die plus `edge` is higher than another such die.

    One die less another is spread as their sum is, less `sides + 1`.
    """
    return chance(2, sides, lambda both: both + edge > sides + 1)


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """A test that is ready to roll."""

    subject: Subject
    characteristic: Characteristic
    threshold: Number
    die: Die
    count: int
    skill: Skill | None = None
    terms: Sequence[Number] = ()
    """The terms that add up to the threshold."""

    @property
    def chance(self) -> Fraction:
        count, threshold = self.count, self.threshold.value
        return chance(count, SIDES, lambda total: standing(count, threshold, total).succeeds)

    def chance_against(self, rival: "PlannedTest") -> Fraction:
        return chance_to_win(self.count, self.threshold.value, rival.threshold.value)

    def roll(self, play: Play) -> "RolledTest":
        return RolledTest(self, self.die.roll(play))


@dataclass(frozen=True, slots=True)
class RolledTest:
    """A rolled test, with the sum of its dice."""

    test: PlannedTest
    total: Number

    @property
    def standing(self) -> Standing:
        return standing(self.test.count, self.test.threshold.value, self.total.value)

    @property
    def succeeds(self) -> bool:
        return self.standing.succeeds

    @property
    def is_critical(self) -> bool:
        return self.total.value in (self.test.count, self.test.count * SIDES)

    def lines(self) -> list[Line]:
        test = self.test
        verdict = ("critical_" * self.is_critical) + ("success" if self.succeeds else "failure")
        text = say("trial", who=test.subject, verdict=say(f"verdict.{verdict}"))
        figures = [self.total.called("roll"), test.threshold.called("threshold")]
        lines = [Line(text, figures, "good" if self.succeeds else "bad")]
        if terms := [term for term in test.terms if term.value or term.overridden]:
            lines.append(Line(say("trial.terms"), terms, secret=test.subject.secret))
        return lines


def winner(first: RolledTest, second: RolledTest) -> RolledTest | None:
    """Return the winner of an opposed test (jet d'opposition), or None if the margins are equal."""
    if first.standing == second.standing:
        return None
    return first if first.standing > second.standing else second


def plan_test(
    act: Act,
    subject: Subject,
    characteristic: Characteristic,
    difficulty: Difficulty = "normal",
    *,
    skill: Skill | None = None,
    skilled: bool = False,
    rank: int | None = None,
    extra: Sequence[Number] = (),
    role: Literal["aim", "target"] | None = None,
    decisive: bool = True,
) -> PlannedTest:
    """Plan a test of a characteristic.

    `skilled` gives a skill's bonus without naming one. `role` tells apart the figures of an act's
    second test: `target.rank`, `aim.dice`.
    """
    rules = act.world.settings(HouseRules)

    def named(key: str, label: str) -> tuple[str, Phrase]:
        if role is None:
            return key, word(label)
        return f"{role}.{key}", word(f"figure.of_{role}", figure=word(label))

    def term(name: str, value: Number | int, label: str | None = None) -> Number:
        key, shown = named(name, label or f"figure.{name}")
        return act.number(key, value, label=shown, signed=name != "base", decisive=decisive)

    if rank is None:
        rank = subject.read(Character).rank(characteristic)
    ease = {"easy": rules.easy_bonus, "normal": 0, "difficult": -rules.difficult_penalty}
    terms = [
        term("base", rules.test_base),
        term("rank", subject.number(rank), f"field.{characteristic}"),
        term("difficulty", ease[difficulty]),
        term("skill", subject.number(rules.skill_bonus if skill or skilled else 0)),
        *extra,
    ]
    key, label = named("dice", "figure.roll")
    die = act.die(key, f"{rules.test_dice}d{SIDES}", label=label)
    return PlannedTest(subject, characteristic, summed(terms), die, rules.test_dice, skill, terms)
