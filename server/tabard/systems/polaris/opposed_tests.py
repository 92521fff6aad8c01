"""The opposed test (test en opposition)."""

from dataclasses import dataclass
from fractions import Fraction

from tabard.rules import Line, Number, Play, Saying, Standing, chance_to_beat, combine, say
from tabard.systems.polaris.margins import modifier_of
from tabard.systems.polaris.resolution import Party, PlannedTest, RolledTest


def standings(test: PlannedTest) -> dict[Standing, Fraction]:
    """Return the chance of each success and margin that a test can reach."""
    return test.outcomes(lambda verdict: verdict.standing)


def winning_line(winner: Party | Saying | None, lead: Number, *, modifier: bool = True) -> Line:
    if winner is None:
        return Line(say("no_winner"), tone="heading", apart=True)
    figures = [lead.map(modifier_of).called("modifier", signed=True)] if modifier else []
    return Line(say("wins_by", party=winner, margin=lead), figures, "heading", apart=True)


@dataclass(frozen=True, slots=True)
class RolledOpposition:
    """The two results of an opposed test."""

    mine: RolledTest
    theirs: RolledTest

    @property
    def won(self) -> bool:
        return self.mine.verdict.standing > self.theirs.verdict.standing

    @property
    def lost(self) -> bool:
        return self.mine.verdict.standing < self.theirs.verdict.standing

    @property
    def lead(self) -> Number:
        """Return the winner's net margin (marge nette)."""
        loser, winner = sorted(result.verdict.standing for result in (self.mine, self.theirs))
        return combine(lambda *_: winner.lead(loser) or 0, self.mine.margin, self.theirs.margin)

    @property
    def modifier(self) -> Number:
        return self.lead.map(modifier_of)

    def lines(self, me: Party, them: Party, *, modifier: bool = True) -> list[Line]:
        winner = me if self.won else them if self.lost else None
        return [
            *self.mine.lines(me, modifier=False),
            *self.theirs.lines(them, modifier=False),
            winning_line(winner, self.lead, modifier=modifier),
        ]


@dataclass(frozen=True, slots=True)
class PlannedOpposition:
    """An opposed test that is ready to roll."""

    mine: PlannedTest
    theirs: PlannedTest

    @property
    def chance(self) -> Fraction:
        return chance_to_beat(standings(self.mine), standings(self.theirs))

    def roll(self, play: Play) -> RolledOpposition:
        return RolledOpposition(self.mine.roll(play), self.theirs.roll(play))
