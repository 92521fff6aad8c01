"""What a space combat remembers: of each ship's round, and of the shots under way."""

from typing import Literal

from tabard.rules import Encounter, Model, Number, Play, Saying, Subject, World
from tabard.systems.starwars.sides import Annals, Strength
from tabard.systems.starwars.space.bearings import Point, Quarter
from tabard.systems.starwars.space.courses import Course
from tabard.systems.starwars.space.ships import Ship

Intent = Literal["shoot", "manoeuvre", "other"]
Action = Literal["pending", "taken", "failed", "unused", "evaded", "forfeit"]
Cost = Literal["this_round", "next_round", "nothing"]


class Aim(Model):
    gun: str
    target: str
    gunner: str | None = None
    """None for the pilot, whose action it then is."""


class Sortie(Model):
    """One ship's round."""

    intent: Intent | None = None
    course: Course | None = None
    aims: tuple[Aim, ...] = ()
    deed: str = ""
    difficulty: int = 0
    """Of the deed, as the GM has rated it."""
    origin: Point | None = None
    margin: Number | None = None
    """Of its piloting test."""
    rank: int | None = None
    """While it awaits its turn: the highest goes first."""
    action: Action = "pending"
    """What has become of the pilot's."""
    owes: bool = False
    """Whether an evasion has already cost the next round's."""

    @property
    def evasion_cost(self) -> Cost:
        if self.action == "pending":
            return "this_round"
        return "next_round" if self.action == "taken" and not self.owes else "nothing"


class Tracer(Model):
    shooter: str
    target: str
    landed: bool = False


class Hit(Model):
    shooter: str
    target: str
    text: Saying
    side: Quarter
    margin: Number
    homing: bool
    damage: Number
    """Rolled with the shot, and told only if it lands."""


class Skies(Annals):
    hits: tuple[Hit, ...] = ()
    """Those that their targets have yet to be asked about."""
    tracers: tuple[Tracer, ...] = ()
    """The round's settled shots."""


STRUCTURE = Strength(Ship, "structure", Skies)


def active_ships(world: World, encounter: Encounter) -> list[Subject]:
    return [ship for ship in STRUCTURE.fighters(world, encounter) if not ship.is_out]


def find_ship(world: World, encounter: Encounter, token: str | None) -> Subject | None:
    ship = world.piece(token, encounter)
    return ship if ship and ship.combatant and isinstance(ship.sheet, Ship) else None


def sortie(world: World, ship: Subject) -> Sortie:
    return world.fresh(ship).recall(Sortie)


def amend(play: Play, ship: Subject, **changes: object) -> None:
    play.remember(ship, sortie(play, ship).model_copy(update=changes))


def skies(world: World, encounter: Encounter) -> Skies:
    return (world.encounter(encounter.id) or encounter).recall(Skies)


def amend_skies(play: Play, encounter: Encounter, **changes: object) -> None:
    play.remember(encounter, skies(play, encounter).model_copy(update=changes))


def trace(play: Play, encounter: Encounter, tracer: Tracer) -> None:
    amend_skies(play, encounter, tracers=(*skies(play, encounter).tracers, tracer))


def begin_round(play: Play, encounter: Encounter) -> None:
    STRUCTURE.record(play, encounter)
    amend_skies(play, encounter, hits=(), tracers=())
    for ship in STRUCTURE.fighters(play, encounter):
        play.remember(ship, Sortie(action="forfeit" if ship.recall(Sortie).owes else "pending"))
