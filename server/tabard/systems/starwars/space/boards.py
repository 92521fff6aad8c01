"""What the panel and the map show of a space combat."""

from collections.abc import Iterator, Mapping

from tabard.rules import Board, Encounter, Line, Mark, Saying, Subject, World, say, word
from tabard.systems.starwars.space.courses import course_marks
from tabard.systems.starwars.space.ships import Ship
from tabard.systems.starwars.space.sorties import STRUCTURE, Skies, Sortie


def board(world: World, encounter: Encounter) -> Board:
    ships = {ship.place.id: ship for ship in STRUCTURE.fighters(world, encounter)}
    marks: list[Mark] = []
    if encounter.running:
        marks += (mark for ship in ships.values() for mark in _orders(world, ship, ships))
        marks += _tracers(encounter, ships)
    return Board(
        sides=STRUCTURE.sides(world, list(ships.values())),
        notes={id: Line(note) for id, ship in ships.items() if (note := _note(ship, encounter))},
        marks=marks,
        chart=STRUCTURE.chart(world, encounter),
    )


def _note(ship: Subject, encounter: Encounter) -> Saying | None:
    sheet, sortie = ship.read(Ship), ship.recall(Sortie)
    if sheet.is_out:
        return say("plain", text=sheet.state)
    if not encounter.running:
        return None
    action = word(f"note.{'owes' if sortie.owes else sortie.action}")
    if sortie.margin is not None:
        return say("note.flown", margin=sortie.margin, action=action)
    if sortie.intent:
        return say(f"intent.{sortie.intent}")
    return say("plain", text=action) if sortie.action == "forfeit" else None


def _orders(world: World, ship: Subject, ships: Mapping[str, Subject]) -> Iterator[Mark]:
    """A secret declaration is remembered only once it is revealed."""
    sortie = ship.recall(Sortie)
    if sortie.origin is not None:
        if sortie.origin != (ship.place.x, ship.place.y):
            yield Mark("route", sortie.origin, ship, ship.team, dashed=True)
    elif not ship.is_out:
        if sortie.course:
            manoeuvre = sortie.intent == "manoeuvre"
            yield from course_marks(world, ship, sortie.course, manoeuvre=manoeuvre)
        for aim in sortie.aims:
            if target := ships.get(aim.target):
                yield Mark("arrow", ship, target, ship.team, dashed=True)


def _tracers(encounter: Encounter, ships: Mapping[str, Subject]) -> Iterator[Mark]:
    for tracer in encounter.recall(Skies).tracers:
        shooter, target = ships.get(tracer.shooter), ships.get(tracer.target)
        if shooter and target:
            yield Mark("shot" if tracer.landed else "miss", shooter, target, shooter.team)
