"""How a test is resolved, from its level to its lines on a card.

A success's margin is the die itself, so a die is as secret as the sheet of whoever rolls it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self, TypeVar

from tabard.rules import (
    Act,
    Die,
    Form,
    Line,
    Number,
    Phrase,
    Play,
    Secret,
    Subject,
    combine,
    forms,
    outcomes,
    say,
    summed,
    word,
)
from tabard.systems.polaris.margins import SIDES, Verdict, judge

D20 = f"1d{SIDES}"

T = TypeVar("T")
Party = Subject | Phrase
"""One side of a test: someone, or a program."""


def penalty_term(key: str, amount: Number | int) -> Number:
    """Return a term that comes off a level, as the source's difficulties do."""
    return combine(lambda value: -value, amount).called(key, signed=True)


def half_term(key: str, level: Number) -> Number:
    """Return half a level, rounded down, as a term of another level."""
    return level.map(lambda value: value // 2).called(key, signed=True)


def secret_lines(lines: Sequence[Line], secret: Secret) -> list[Line]:
    """Make lines secret, for a test whose being taken is a secret.

    A card with no line to read is not sent.
    """
    return [replace(line, secret=line.secret + secret) for line in lines]


class DifficultyChoice(Form):
    """The form field for a test's difficulty."""

    difficulty: int = forms.integer(0, -99, 99)

    @property
    def term(self) -> Number:
        return penalty_term("difficulty", self.difficulty)


@dataclass(frozen=True, slots=True)
class Score:
    """The level that a test is rolled against, term by term, with its mastery."""

    terms: tuple[Number, ...]
    """The terms that add up to the level."""
    mastery: Number
    """What a critical success adds to the margin."""
    of: Subject | None = None
    """The subject whose sheet keeps the dice secret."""
    spend: Callable[[Play], None] = lambda _: None
    """The effect that uses up the bonuses that last a single test."""

    @classmethod
    def plain(cls, level: Number, of: Subject | None = None) -> Self:
        """Build the score of an attribute or a program, where half the level stands for mastery."""
        return cls((level,), half_term("mastery", level), of)

    @property
    def secret(self) -> Secret:
        return self.of.secret if self.of else ()

    def plus(self, *terms: Number) -> Self:
        return replace(self, terms=(*self.terms, *terms))

    def without(self, key: str) -> Self:
        return replace(self, terms=tuple(term for term in self.terms if term.key != key))


@dataclass(frozen=True, slots=True)
class RolledTest:
    """A rolled test, with its level and its dice."""

    score: Score
    level: Number
    face: Number
    second_face: Number | None

    @property
    def verdict(self) -> Verdict:
        second = self.second_face.value if self.second_face else 0
        return judge(self.face.value, self.level.value, self.score.mastery.value, second)

    @property
    def success(self) -> bool:
        return self.verdict.success

    @property
    def margin(self) -> Number:
        return self._as_secret_as_roll(self.verdict.margin).called("margin")

    @property
    def modifier(self) -> Number:
        return self._as_secret_as_roll(self.verdict.modifier).called("modifier", signed=True)

    @property
    def gain(self) -> Number:
        return self._as_secret_as_roll(self.verdict.gain).called("modifier", signed=True)

    def lines(self, party: Party | None = None, *, modifier: bool = True) -> list[Line]:
        """Return the card's lines. A card of several tests names the `party` of each."""
        said = say("success" if self.success else "failure", margin=self.margin)
        text = say("party.result", party=party, result=said) if party else said
        figures = [self.face, self.level, *([self.modifier] if modifier else [])]
        headline = Line(text, figures, "good" if self.success else "bad", apart=bool(party))
        return [headline, *self._level_lines(), *self._critical_lines()]

    def _as_secret_as_roll(self, value: int) -> Number:
        return combine(lambda *_: value, self.face, self.level)

    def _level_lines(self) -> list[Line]:
        """List the level's terms.

        Leaving out a zero gives it away, so only the roller's own zeros are left out.
        """
        own = self.score.secret
        terms = [t for t in self.score.terms if t.value or t.overridden or {*t.secret} - {*own}]
        if len(terms) < 2 or self.level.overridden:
            return []
        return [Line(say("figure.level"), terms, secret=own)]

    def _critical_lines(self) -> list[Line]:
        lines, secret = [], self.margin.secret
        if self.second_face:
            lines.append(Line(say("critical.failure"), [self.second_face], "bad", self.face.secret))
        elif self.verdict.critical:
            lines.append(Line(say("critical.success"), [self.score.mastery], "good", secret))
        if self.verdict.allows_catastrophe:
            lines.append(Line(say("catastrophe"), tone="bad", secret=secret))
        return lines


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """A test that is ready to roll."""

    score: Score
    level: Number
    die: Die
    second_die: Die | None = None

    @property
    def chance(self) -> Fraction:
        return self.chance_that(lambda verdict: verdict.success)

    def chance_that(self, holds: Callable[[Verdict], bool]) -> Fraction:
        return self.outcomes(holds).get(True, Fraction(0))

    def outcomes(self, read: Callable[[Verdict], T]) -> dict[T, Fraction]:
        """Return the chance of each value of `read`.

        A critical failure is read without its second die.
        """
        level, mastery = self.level.value, self.score.mastery.value
        return outcomes(1, SIDES, lambda face: read(judge(face, level, mastery)))

    def plus(self, term: Number) -> Self:
        """Return the test with a term that an earlier roll of the same action has decided."""
        return replace(self, score=self.score.plus(term), level=(self.level + term).called("level"))

    def roll(self, play: Play) -> RolledTest:
        self.score.spend(play)
        face, second = self.die.roll(play).called("die"), None
        if judge(face.value, self.level.value).is_fumble:
            die = self.second_die
            second = die.roll(play) if die else play.roll(D20, "second_die", self.score.secret)
        return RolledTest(self.score, self.level, face, second)


def plan_test(act: Act, score: Score) -> PlannedTest:
    """Plan the test of whoever acts. The form shows each term, under the key that it came with."""
    terms, mastery = tuple(map(act.declare, score.terms)), act.declare(score.mastery).within(0)
    dice = (act.die(key, D20, of=score.of) for key in ("die", "second_die"))
    return PlannedTest(
        replace(score, terms=terms, mastery=mastery), summed(terms).called("level"), *dice
    )


def plan_other_test(act: Act, key: str, party: Party, score: Score) -> PlannedTest:
    """Plan a further test of the same action. Its terms are not listed: they may be secret."""

    def label(figure: str) -> Phrase:
        name = party.mention if isinstance(party, Subject) else party
        return word("party.figure", party=name, figure=word(f"figure.{figure}"))

    level = act.number(f"{key}_level", summed(score.terms), label=label("level"))
    die = act.die(f"{key}_die", D20, of=score.of, label=label("die"))
    return PlannedTest(score, level.called("level"), die)
