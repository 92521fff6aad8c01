"""The sides of an encounter of either kind: their strength round by round, and who has won."""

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


class Annals(Model):
    rounds: tuple[dict[str, Total], ...] = ()
    """Each team's strength as each round began, and at the end."""


def standing(fighters: Sequence[Subject]) -> list[str]:
    return list(dict.fromkeys(one.team for one in fighters if not one.is_out))


def victory(world: World, fighters: Sequence[Subject]) -> Saying:
    teams = standing(fighters)
    return say("victory", team=world.team_name(teams[0])) if teams else say("no_victor")


@dataclass(frozen=True, slots=True)
class Strength:
    """A bar that is added up by team. Its maximum is the sheet's `<field>_max`."""

    kind: type[Sheet]
    field: str
    annals: type[Annals] = Annals
    """The encounter's whole memory."""

    def fighters(self, world: World, encounter: Encounter) -> list[Subject]:
        """Without those whose token has since lost its sheet."""
        return [one for one in world.fighters(encounter) if isinstance(one.sheet, self.kind)]

    def sides(self, world: World, fighters: Sequence[Subject]) -> list[Side]:
        most = self._totals(world, fighters, f"{self.field}_max")
        return [
            Side(team, value, most[team], [Line(say("able", count=_able(fighters, team)))])
            for team, value in self._totals(world, fighters, self.field).items()
        ]

    def chart(self, world: World, encounter: Encounter) -> Chart | None:
        rounds = encounter.recall(self.annals).rounds
        if not rounds:
            return None
        if not encounter.ended:
            rounds += (self._totals(world, self.fighters(world, encounter), self.field),)
        teams = dict.fromkeys(team for totals in rounds for team in totals)
        series = {team: [totals.get(team, total(())) for totals in rounds] for team in teams}
        return Chart(say(f"chart.{self.field}"), series)

    def record(self, play: Play, encounter: Encounter) -> None:
        annals = (play.encounter(encounter.id) or encounter).recall(self.annals)
        now = self._totals(play, self.fighters(play, encounter), self.field)
        play.remember(encounter, annals.model_copy(update={"rounds": (*annals.rounds, now)}))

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
            team: total(_share(world, one, field) for one in fighters if one.team == team)
            for team in dict.fromkeys(one.team for one in fighters)
        }


def _share(world: World, one: Subject, field: str) -> tuple[str, Number]:
    """What everyone could see stays on the chart when the GM clears the token away."""
    points = max(getattr(one.sheet, field), 0)
    if not world.in_plain_view(one) or not (one.place.bars_shown or one.actor.sharing == "all"):
        return one.place.id, one.gauge(points)
    return "", Number(value=points)


def _able(fighters: Sequence[Subject], team: str) -> Total:
    able = (one for one in fighters if one.team == team and not one.is_out)
    return total((one.place.id, Number(value=1)) for one in able)
