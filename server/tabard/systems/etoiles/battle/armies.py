"""A battle as it stands now: its sides, their units and leaders, and who is engaged with whom."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tabard.rules import (
    Encounter,
    Number,
    Phrase,
    Play,
    Subject,
    Total,
    World,
    team_secret,
    total,
)
from tabard.systems.etoiles.battle.ground import Footprint, Point
from tabard.systems.etoiles.battle.memory import HOLD, Battle, Camp, Order, Round, Setup
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.settings import HouseRules
from tabard.systems.etoiles.units import Unit


@dataclass(frozen=True, slots=True)
class Troop:
    """A unit in a battle."""

    id: str
    team: str
    subject: Subject
    sheet: Unit
    footprint: Footprint
    stands: bool
    hidden: bool

    @classmethod
    def of(cls, subject: Subject, sheet: Unit) -> "Troop":
        token, stands = subject.place, not subject.is_out
        footprint = Footprint(token.x, token.y, token.size)
        return cls(token.id, subject.team, subject, sheet, footprint, stands, subject.is_hidden)

    @property
    def shows_strength(self) -> bool:
        return self.subject.place.bars_shown or self.subject.actor.sharing == "all"

    def reaches(self, other: "Troop") -> bool:
        return self.footprint.cells_to(other.footprint) <= self.sheet.reach


class Engagement(NamedTuple):
    attacker: Troop
    defender: Troop


class Battlefield:
    """Its units are as they were when it was made: after changing any, make another."""

    def __init__(self, world: World, encounter: Encounter) -> None:
        self.world = world
        self.encounter = world.encounter(encounter.id) or encounter
        self.battle = self.encounter.recall(Battle)
        self.rules = world.settings(HouseRules)
        self.setup = Setup.read(self.encounter.values)

    @property
    def round(self) -> Round:
        return self.battle.round

    def update(self, play: Play, **changes: object) -> None:
        self.battle = self.battle.model_copy(update=changes)
        play.remember(self.encounter, self.battle)

    def update_round(self, play: Play, **changes: object) -> None:
        self.update(play, round=self.round.model_copy(update=changes))

    @cached_property
    def camps(self) -> tuple[Camp, ...]:
        """Fixed when it begins. Until then they follow the set-up form, and may not yet be two."""
        chosen = (
            () if self.battle.camps else (self.setup.first_commander, self.setup.second_commander)
        )
        found = {
            who.team: Camp(team=who.team, commander=who.actor.id)
            for who in filter(None, map(self.world.actor, chosen))
        }
        return self.battle.camps or tuple(found.values())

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
    def sequence(self) -> list[str]:
        """The sides as they order and march: the one with the initiative last."""
        return sorted(self.teams, key=lambda team: team == self.round.initiative)

    @property
    def ordering(self) -> str | None:
        """The side whose window for orders is open."""
        waited_for = (team for team in self.sequence if team not in self.round.committed)
        return next(waited_for, None) if self.encounter.phase == "orders" else None

    @property
    def last_round(self) -> int:
        return self.rules.most_rounds + self.battle.extension

    @property
    def extent(self) -> Point:
        scene = self.world.scene(self.encounter.scene)
        return (scene.width, scene.height) if scene else (0, 0)

    @cached_property
    def troops(self) -> dict[str, Troop]:
        """Those of both sides, routed or not. A unit of a third team only looks on."""
        teams = self.teams
        return {
            one.place.id: Troop.of(one, one.sheet)
            for one in self.world.fighters(self.encounter)
            if isinstance(one.sheet, Unit) and one.team in teams
        }

    def army(self, team: str) -> list[Troop]:
        return [troop for troop in self.troops.values() if troop.team == team]

    def standing(self, team: str) -> list[Troop]:
        return [troop for troop in self.army(team) if troop.stands]

    def strength(self, team: str) -> Total:
        return self._sum(team, [(one, one.sheet.strength) for one in self.standing(team)])

    def full_strength(self, team: str) -> Total:
        return self._sum(team, [(one, one.sheet.full_strength) for one in self.army(team)])

    def losses(self, team: str) -> Total:
        lost = self.round.losses
        return self._sum(team, [(one, lost.get(one.id, 0)) for one in self.army(team)])

    def _sum(self, team: str, amounts: list[tuple[Troop, int]]) -> Total:
        """Units in plain view make one share, which a chart can keep when their tokens are gone."""
        plain = {one.id for one, _ in amounts if self.world.in_plain_view(one.subject)}
        seen = [(one, amount) for one, amount in amounts if one.id in plain]
        secret = () if all(one.shows_strength for one, _ in seen) else team_secret(team)
        in_sight = Number(value=sum(amount for _, amount in seen), secret=secret)
        unseen = (
            (one.id, one.subject.gauge(amount)) for one, amount in amounts if one.id not in plain
        )
        return total([("", in_sight), *unseen])

    def order(self, troop: Troop) -> Order:
        return self.round.orders.get(troop.id, HOLD)

    def target(self, troop: Troop) -> Troop | None:
        """The standing enemy that it is told to attack."""
        foe = self.troops.get(self.order(troop).target or "")
        return foe if foe and foe.stands and foe.team != troop.team else None

    @cached_property
    def assaults(self) -> dict[str, Troop]:
        """By attacker, the targets that are within reach once all have marched."""
        marched = self.troops.values() if self.round.marched else ()
        aims = ((troop, self.target(troop)) for troop in marched if troop.stands)
        return {troop.id: foe for troop, foe in aims if foe and troop.reaches(foe)}

    @cached_property
    def engagements(self) -> list[Engagement]:
        """Two units that attack each other fight once."""
        found: dict[frozenset[str], Engagement] = {}
        for id, foe in self.assaults.items():
            found.setdefault(frozenset((id, foe.id)), Engagement(self.troops[id], foe))
        return list(found.values())

    def leader(self, troop: Troop) -> Subject | None:
        """If it has one who can act. They are seen by those who see the unit."""
        who = self.world.actor(troop.sheet.leader)
        if who is None or who.is_out or who.read(Character).is_overloaded:
            return None
        return self.world.aboard(troop.subject, who.actor.id)
