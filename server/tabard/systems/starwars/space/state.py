"""What a space combat remembers: each ship's round, and the shots under way."""

from typing import Literal

from tabard.rules import Encounter, Model, Number, Play, Saying, Subject, World
from tabard.systems.starwars.space.bearings import Position, Quarter
from tabard.systems.starwars.space.movement import Course
from tabard.systems.starwars.space.ships import Ship
from tabard.systems.starwars.team_strength import StrengthHistory, TeamStrength

Intent = Literal["shoot", "manoeuvre", "other"]
ActionState = Literal["pending", "taken", "failed", "unused", "evaded", "forfeit"]
EvasionCost = Literal["this_round", "next_round", "nothing"]


class Aim(Model):
    """A declared shot: which weapon, at which target, fired by whom."""

    gun: str
    target: str
    gunner: str | None = None
    """The gunner's actor, or None for the pilot, whose action the shot then is."""


class ShipRound(Model):
    """What one ship has declared and done in the current round."""

    intent: Intent | None = None
    course: Course | None = None
    aims: tuple[Aim, ...] = ()
    deed: str = ""
    difficulty: int = 0
    """The difficulty of the deed, as the GM has rated it."""
    origin: Position | None = None
    margin: Number | None = None
    """The margin of its piloting test."""
    rank: int | None = None
    """Its place in the order of action while it awaits its turn. The highest goes first."""
    action: ActionState = "pending"
    """What has become of the pilot's action."""
    owes: bool = False
    """Whether an evasion has already cost the next round's action."""

    @property
    def evasion_cost(self) -> EvasionCost:
        if self.action == "pending":
            return "this_round"
        return "next_round" if self.action == "taken" and not self.owes else "nothing"


class SettledShot(Model):
    """A shot that has landed or missed, which the map shows until the round ends."""

    shooter: str
    target: str
    landed: bool = False


class ShipHit(Model):
    """A successful shot that awaits its target's evasion."""

    shooter: str
    target: str
    text: Saying
    side: Quarter
    margin: Number
    homing: bool
    damage: Number
    """The damage, which is rolled with the shot and told only if it lands."""


class SpaceState(StrengthHistory):
    """What a space combat remembers besides each ship's round."""

    hits: tuple[ShipHit, ...] = ()
    """The hits that their targets have yet to be asked about."""
    tracers: tuple[SettledShot, ...] = ()
    """The round's settled shots."""


STRUCTURE = TeamStrength(Ship, "structure", SpaceState)


def active_ships(world: World, encounter: Encounter) -> list[Subject]:
    return [ship for ship in world.fighters(encounter, Ship) if not ship.is_out]


def find_ship(world: World, encounter: Encounter, token: str | None) -> Subject | None:
    ship = world.token_subject(token, encounter)
    return ship if ship and ship.is_fighter and isinstance(ship.sheet, Ship) else None


def ship_round(world: World, ship: Subject) -> ShipRound:
    return world.fresh(ship).recall(ShipRound)


def update_ship_round(play: Play, ship: Subject, **changes: object) -> None:
    play.remember(ship, ship_round(play, ship).model_copy(update=changes))


def space_state(world: World, encounter: Encounter) -> SpaceState:
    return (world.encounter(encounter.id) or encounter).recall(SpaceState)


def update_space_state(play: Play, encounter: Encounter, **changes: object) -> None:
    play.remember(encounter, space_state(play, encounter).model_copy(update=changes))


def record_shot(play: Play, encounter: Encounter, shot: SettledShot) -> None:
    update_space_state(play, encounter, tracers=(*space_state(play, encounter).tracers, shot))


def begin_round(play: Play, encounter: Encounter) -> None:
    """Record the teams' strength, and clear the last round's declarations and shots."""
    STRUCTURE.record(play, encounter)
    update_space_state(play, encounter, hits=(), tracers=())
    for ship in play.fighters(encounter, Ship):
        play.remember(
            ship, ShipRound(action="forfeit" if ship.recall(ShipRound).owes else "pending")
        )
