"""What the encounter's panel and the map show of a space combat."""

from collections.abc import Iterator, Mapping

from tabard.rules import Board, Encounter, Line, Mark, Saying, Subject, World, say, word
from tabard.systems.starwars.space.bearings import Pose
from tabard.systems.starwars.space.movement import course_marks
from tabard.systems.starwars.space.ships import Ship
from tabard.systems.starwars.space.state import STRUCTURE, ShipRound, SpaceState


def board(world: World, encounter: Encounter) -> Board:
    ships = {ship.token_id: ship for ship in world.fighters(encounter, Ship)}
    marks: list[Mark] = []
    if encounter.running:
        for ship in ships.values():
            marks += _declaration_marks(world, ship, ships)
        marks += _shot_marks(encounter, ships)
    return Board(
        sides=STRUCTURE.sides(world, list(ships.values())),
        notes={id: Line(note) for id, ship in ships.items() if (note := _note(ship, encounter))},
        marks=marks,
        chart=STRUCTURE.chart(world, encounter),
    )


def _note(ship: Subject, encounter: Encounter) -> Saying | None:
    sheet, ship_round = ship.read(Ship), ship.recall(ShipRound)
    if sheet.is_out:
        return say("plain", text=sheet.state)
    if not encounter.running:
        return None
    action = word(f"note.{'owes' if ship_round.owes else ship_round.action}")
    if ship_round.margin is not None:
        return say("note.flown", margin=ship_round.margin, action=action)
    if ship_round.intent:
        return say(f"intent.{ship_round.intent}")
    return say("plain", text=action) if ship_round.action == "forfeit" else None


def _declaration_marks(world: World, ship: Subject, ships: Mapping[str, Subject]) -> Iterator[Mark]:
    """Draw a ship's course and aims.

    A secret declaration is remembered only once it is revealed.
    """
    ship_round = ship.recall(ShipRound)
    if ship_round.origin is not None:
        if ship_round.origin != Pose.of(ship).point:
            yield Mark("route", ship_round.origin, ship, ship.team, dashed=True)
    elif not ship.is_out:
        if ship_round.course:
            manoeuvre = ship_round.intent == "manoeuvre"
            yield from course_marks(world, ship, ship_round.course, manoeuvre=manoeuvre)
        for aim in ship_round.aims:
            if target := ships.get(aim.target):
                yield Mark("arrow", ship, target, ship.team, dashed=True)


def _shot_marks(encounter: Encounter, ships: Mapping[str, Subject]) -> Iterator[Mark]:
    for shot in encounter.recall(SpaceState).tracers:
        shooter, target = ships.get(shot.shooter), ships.get(shot.target)
        if shooter and target:
            yield Mark("shot" if shot.landed else "miss", shooter, target, shooter.team)
