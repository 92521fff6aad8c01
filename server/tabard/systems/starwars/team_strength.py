"""Each team's strength round by round, and who has won, in personal and in space combat."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabard.rules import (
    Chart,
    Encounter,
    Line,
    Model,
    Number,
    Play,
    Saying,
    Sheet,
    Side,
    Subject,
    Total,
    World,
    say,
    total,
)


class StrengthHistory(Model):
    """What an encounter remembers of its teams' strength, for its chart."""

    rounds: tuple[dict[str, Total], ...] = ()
    """Each team's strength as each round began, and at the end."""


def teams_standing(fighters: Sequence[Subject]) -> list[str]:
    return list(dict.fromkeys(fighter.team for fighter in fighters if not fighter.is_out))


def victory_text(world: World, fighters: Sequence[Subject]) -> Saying:
    teams = teams_standing(fighters)
    return say("victory", team=world.team_name(teams[0])) if teams else say("no_victor")


@dataclass(frozen=True, slots=True)
class TeamStrength:
    """A sheet's bar, added up by team. Its maximum is the sheet's `<field>_max`."""

    kind: type[Sheet]
    field: str
    memory: type[StrengthHistory] = StrengthHistory
    """The model of the encounter's whole memory."""

    def sides(self, world: World, fighters: Sequence[Subject]) -> list[Side]:
        maximum = self._totals(world, fighters, f"{self.field}_max")
        return [
            Side(team, value, maximum[team], [Line(say("able", count=_count_able(fighters, team)))])
            for team, value in self._totals(world, fighters, self.field).items()
        ]

    def chart(self, world: World, encounter: Encounter) -> Chart | None:
        rounds = encounter.recall(self.memory).rounds
        if not rounds:
            return None
        if not encounter.ended:
            rounds += (self._totals(world, world.fighters(encounter, self.kind), self.field),)
        teams = dict.fromkeys(team for totals in rounds for team in totals)
        series = {team: [totals.get(team, total(())) for totals in rounds] for team in teams}
        return Chart(say(f"chart.{self.field}"), series)

    def record(self, play: Play, encounter: Encounter) -> None:
        """Add the teams' present strength to the encounter's history."""
        history = (play.encounter(encounter.id) or encounter).recall(self.memory)
        now = self._totals(play, play.fighters(encounter, self.kind), self.field)
        play.remember(encounter, history.model_copy(update={"rounds": (*history.rounds, now)}))

    def finish(self, play: Play, encounter: Encounter, outcome: Saying) -> None:
        self.record(play, encounter)
        play.finish(encounter, outcome)
        chart = self.chart(play, play.encounter(encounter.id) or encounter)
        ending = Line(outcome, tone="heading")
        play.tell(say("ended", round=encounter.round), ending, chart=chart)

    def stop(self, play: Play, encounter: Encounter) -> None:
        self.finish(play, encounter, say("encounter.stopped"))

    def _totals(self, world: World, fighters: Sequence[Subject], field: str) -> dict[str, Total]:
        return {
            team: total(
                _contribution(world, fighter, field) for fighter in fighters if fighter.team == team
            )
            for team in dict.fromkeys(fighter.team for fighter in fighters)
        }


def _contribution(world: World, fighter: Subject, field: str) -> tuple[str, Number]:
    """Return what a combatant adds to its team's total, and the token that it depends on.

    What everyone could see depends on none, so it stays on the chart when the GM clears the token
    away.
    """
    points = max(getattr(fighter.sheet, field), 0)
    if not world.in_plain_view(fighter) or not (
        fighter.require_token().bars_shown or fighter.is_sheet_public
    ):
        return fighter.token_id, fighter.gauge(points)
    return "", Number(value=points)


def _count_able(fighters: Sequence[Subject], team: str) -> Total:
    able = (fighter for fighter in fighters if fighter.team == team and not fighter.is_out)
    return total((fighter.token_id, Number(value=1)) for fighter in able)
