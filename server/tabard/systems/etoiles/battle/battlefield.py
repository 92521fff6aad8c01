"""A battle as it stands now: its sides, their units and leaders, and who is engaged with whom."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tabard.rules import Encounter, Number, Phrase, Play, Subject, Total, World, team_secret, total
from tabard.systems.etoiles.battle.distances import Footprint, Position
from tabard.systems.etoiles.battle.state import (
    HOLD,
    BattleSetup,
    BattleSide,
    BattleState,
    Order,
    Round,
)
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.settings import HouseRules
from tabard.systems.etoiles.units import UnitSheet


@dataclass(frozen=True, slots=True)
class Troop:
    """A unit in a battle, with its token, its sheet and its place."""

    id: str
    team: str
    subject: Subject
    sheet: UnitSheet
    footprint: Footprint
    is_standing: bool
    hidden: bool

    @classmethod
    def of(cls, subject: Subject, sheet: UnitSheet) -> "Troop":
        token, stands = subject.require_token(), not subject.is_out
        footprint = Footprint(token.x, token.y, token.size)
        return cls(token.id, subject.team, subject, sheet, footprint, stands, subject.is_hidden)

    @property
    def shows_strength(self) -> bool:
        return self.subject.require_token().bars_shown or self.subject.is_sheet_public

    def reaches(self, other: "Troop") -> bool:
        return self.footprint.cells_to(other.footprint) <= self.sheet.reach


class Engagement(NamedTuple):
    """Two units that fight each other this round."""

    attacker: Troop
    defender: Troop


class Battle:
    """A reading of a battle's sides, units and orders.

    Its units are as they were when it was made: after changing any, make another.
    """

    def __init__(self, world: World, encounter: Encounter) -> None:
        self.world = world
        self.encounter = world.encounter(encounter.id) or encounter
        self.state = self.encounter.recall(BattleState)
        self.rules = world.settings(HouseRules)
        self.setup = BattleSetup.read(self.encounter.values)

    @property
    def round(self) -> Round:
        return self.state.round

    def update(self, play: Play, **changes: object) -> None:
        self.state = self.state.model_copy(update=changes)
        play.remember(self.encounter, self.state)

    def update_round(self, play: Play, **changes: object) -> None:
        self.update(play, round=self.round.model_copy(update=changes))

    @cached_property
    def camps(self) -> tuple[BattleSide, ...]:
        """Return the two sides, which are fixed when the battle begins.

        Until then they follow the set-up form, and may not yet be two.
        """
        if self.state.camps:
            return self.state.camps
        chosen = self.setup.first_commander, self.setup.second_commander
        found = {
            who.team: BattleSide(team=who.team, commander=who.actor_id)
            for who in filter(None, map(self.world.actor, chosen))
        }
        return tuple(found.values())

    @property
    def teams(self) -> list[str]:
        return [camp.team for camp in self.camps]

    def enemy_of(self, team: str) -> str:
        return next(other for other in self.teams if other != team)

    def name(self, team: str) -> str | Phrase:
        return self.world.team_name(team)

    def commander(self, team: str) -> Subject | None:
        return self.world.actor(next(camp.commander for camp in self.camps if camp.team == team))

    @property
    def side_order(self) -> list[str]:
        """List the sides as they give orders and march: the side with the initiative is last."""
        return sorted(self.teams, key=lambda team: team == self.round.initiative)

    @property
    def side_giving_orders(self) -> str | None:
        """Return the side whose turn it is to give orders, if any."""
        waited_for = (team for team in self.side_order if team not in self.round.committed)
        return next(waited_for, None) if self.encounter.phase == "orders" else None

    @property
    def last_round(self) -> int:
        return self.rules.most_rounds + self.state.extension

    @property
    def map_size(self) -> Position:
        scene = self.world.scene(self.encounter.scene)
        return (scene.width, scene.height) if scene else (0, 0)

    @cached_property
    def troops(self) -> dict[str, Troop]:
        """Return both sides' units by token, routed or not.

        A unit of a third team only looks on.
        """
        teams = self.teams
        return {
            fighter.token_id: Troop.of(fighter, fighter.sheet)
            for fighter in self.world.fighters(self.encounter)
            if isinstance(fighter.sheet, UnitSheet) and fighter.team in teams
        }

    def army(self, team: str) -> list[Troop]:
        return [troop for troop in self.troops.values() if troop.team == team]

    def standing(self, team: str) -> list[Troop]:
        return [troop for troop in self.army(team) if troop.is_standing]

    def strength(self, team: str) -> Total:
        return self._sum(team, [(troop, troop.sheet.strength) for troop in self.standing(team)])

    def strengths(self) -> dict[str, Total]:
        return {team: self.strength(team) for team in self.teams}

    def full_strength(self, team: str) -> Total:
        return self._sum(team, [(troop, troop.sheet.full_strength) for troop in self.army(team)])

    def losses(self, team: str) -> Total:
        lost = self.round.losses
        return self._sum(team, [(troop, lost.get(troop.id, 0)) for troop in self.army(team)])

    def _sum(self, team: str, amounts: list[tuple[Troop, int]]) -> Total:
        """Add up amounts by unit.

        Units in plain view make one share, which a chart can keep when their tokens are gone.
        """
        plain = {troop.id for troop, _ in amounts if self.world.in_plain_view(troop.subject)}
        seen = [(troop, amount) for troop, amount in amounts if troop.id in plain]
        secret = () if all(troop.shows_strength for troop, _ in seen) else team_secret(team)
        in_sight = Number(value=sum(amount for _, amount in seen), secret=secret)
        unseen = (
            (troop.id, troop.subject.gauge(amount))
            for troop, amount in amounts
            if troop.id not in plain
        )
        return total([("", in_sight), *unseen])

    def order(self, troop: Troop) -> Order:
        return self.round.orders.get(troop.id, HOLD)

    def target(self, troop: Troop) -> Troop | None:
        """Return the standing enemy that a unit is ordered to attack, if any."""
        foe = self.troops.get(self.order(troop).target or "")
        return foe if foe and foe.is_standing and foe.team != troop.team else None

    @cached_property
    def targets_in_reach(self) -> dict[str, Troop]:
        """Return each attacker's target, if it is within reach once all have marched."""
        marched = self.troops.values() if self.round.marched else ()
        aims = ((troop, self.target(troop)) for troop in marched if troop.is_standing)
        return {troop.id: foe for troop, foe in aims if foe and troop.reaches(foe)}

    @cached_property
    def engagements(self) -> list[Engagement]:
        """List the round's engagements. Two units that attack each other fight once."""
        found: dict[frozenset[str], Engagement] = {}
        for id, foe in self.targets_in_reach.items():
            found.setdefault(frozenset((id, foe.id)), Engagement(self.troops[id], foe))
        return list(found.values())

    def leader(self, troop: Troop) -> Subject | None:
        """Return a unit's leader, if they can act. They are seen by those who see the unit."""
        who = self.world.actor(troop.sheet.leader)
        if who is None or who.is_out or who.read(Character).is_overloaded:
            return None
        return self.world.aboard(troop.subject, who.actor_id)
