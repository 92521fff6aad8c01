"""How a test is resolved: a d20 plus a difficulty (FD), at or under a score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tabard.rules import (
    Act,
    Die,
    Form,
    Line,
    Number,
    Play,
    Saying,
    chance,
    combine,
    figure,
    forms,
    say,
    summed,
)

D20 = "1d20"

Difficulty = Literal["very_hard", "hard", "normal", "easy", "very_easy"]
DIFFICULTIES: dict[Difficulty, int] = {
    "very_hard": +5,
    "hard": +2,
    "normal": 0,
    "easy": -2,
    "very_easy": -5,
}


class DifficultyChoice(Form):
    """The form field for a test's difficulty."""

    difficulty: Difficulty = forms.choice("normal")

    @property
    def modifier(self) -> Number:
        return figure("difficulty", DIFFICULTIES[self.difficulty], signed=True)


def succeeds(face: int, score: int, difficulty: int) -> bool:
    """Tell whether a test succeeds. A natural 1 always does, and a natural 20 never."""
    return face == 1 or (face != 20 and face + difficulty <= score)


def margin(face: int, score: int, difficulty: int) -> int:
    """Return a test's margin of success (marge de réussite)."""
    spare = score - (face + difficulty)
    return max(spare, 0) if succeeds(face, score, difficulty) else spare


def odds(score: int, difficulty: int) -> Fraction:
    return chance(1, 20, lambda face: succeeds(face, score, difficulty))


def score_of(terms: Iterable[Number]) -> Number:
    return summed(terms).called("score")


@dataclass(frozen=True, slots=True)
class RolledTest:
    """A rolled test, with its die, its score and its difficulty."""

    face: Number
    terms: Sequence[Number]
    """The terms that add up to the score."""
    difficulty: Number

    @property
    def score(self) -> Number:
        return self.terms[0] if len(self.terms) == 1 else score_of(self.terms)

    @property
    def success(self) -> bool:
        return succeeds(self.face.value, self.score.value, self.difficulty.value)

    @property
    def critical(self) -> bool:
        return self.face.value in (1, 20)

    @property
    def margin(self) -> Number:
        return combine(margin, self.face, self.score, self.difficulty)

    @property
    def verdict(self) -> Saying:
        outcome = "success" if self.success else "failure"
        return say(f"critical.{outcome}" if self.critical else outcome, margin=self.margin)

    def lines(self) -> list[Line]:
        figures = [self.face, self.difficulty, self.score]
        verdict = Line(self.verdict, figures, "good" if self.success else "bad")
        if len(self.terms) == 1:
            return [verdict]
        # Which terms are left out says something of the sheet, so the whole line is as secret.
        terms = [term for term in self.terms if term.value or term.overridden]
        return [verdict, Line(say("figure.score"), terms, secret=self.score.secret)]


@dataclass(frozen=True, slots=True)
class PlannedTest:
    """A test that is ready to roll."""

    die: Die
    terms: Sequence[Number]
    difficulty: Number

    @property
    def score(self) -> Number:
        return score_of(self.terms)

    @property
    def chance(self) -> Fraction:
        return odds(self.score.value, self.difficulty.value)

    def roll(self, play: Play) -> RolledTest:
        return RolledTest(self.die.roll(play), self.terms, self.difficulty)


def plan_test(act: Act, terms: Iterable[Number], difficulty: Number) -> PlannedTest:
    """Plan a test, showing each number under the key and the label that it came with."""
    figures, against = [act.declare(term) for term in terms], act.declare(difficulty)
    return PlannedTest(act.die("die", D20), figures, against)
