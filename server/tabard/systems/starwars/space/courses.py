"""A course: a turn on the spot, then a straight flight that stops at the edge of the map."""

import math
from collections.abc import Iterator

from tabard.rules import Mark, Model, Subject, World
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import Pose, sectors
from tabard.systems.starwars.space.ships import Gun


class Course(Model):
    turn: int = 0
    distance: int = 0

    def times(self, factor: int) -> "Course":
        return Course(turn=self.turn * factor, distance=self.distance * factor)


def arrival(world: World, ship: Subject, course: Course) -> Pose:
    x, y, facing = Pose.of(ship)
    facing = (facing + course.turn) % 360
    if course.distance and (scene := world.scene(ship.place.scene)):
        edge, heading = ship.place.size / 2, math.radians(facing)
        x = round(min(max(x + course.distance * math.sin(heading), edge), scene.width - edge), 3)
        y = round(min(max(y - course.distance * math.cos(heading), edge), scene.height - edge), 3)
    return Pose(x, y, facing)


def course_marks(world: World, ship: Subject, course: Course, *, manoeuvre: bool) -> list[Mark]:
    """For a manoeuvre, the dashed route is the one flown if it succeeds."""
    marks = [Mark("route", ship, arrival(world, ship, course).point, ship.team)]
    if manoeuvre:
        doubled = course.times(world.settings(HouseRules).manoeuvre_factor)
        end = arrival(world, ship, doubled).point
        marks.append(Mark("route", ship, end, ship.team, dashed=True))
    return marks if course.distance else []


def arc_marks(ship: Subject, gun: Gun, pose: Pose) -> Iterator[Mark]:
    for middle, spread in sectors(gun.arc, ship.sheet.settings(HouseRules)):
        angle = (pose.facing + middle) % 360
        yield Mark("cone", pose.point, team=ship.team, radius=gun.range, angle=angle, spread=spread)


def nose_mark(ship: Subject, pose: Pose) -> Mark:
    """Shows the new facing where no weapon's arc does."""
    radius = ship.place.size
    return Mark("cone", pose.point, team=ship.team, radius=radius, angle=pose.facing, spread=30)
