"""A ship's movement: a turn on the spot, then a straight flight that stops at the map's edge."""

import math
from collections.abc import Iterator

from tabard.rules import Mark, Model, Subject, World
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import Pose, sectors
from tabard.systems.starwars.space.ships import Gun


class Course(Model):
    """A ship's move in one round: a turn in degrees, then a distance in cells."""

    turn: int = 0
    distance: int = 0

    def manoeuvred(self, world: World) -> "Course":
        """Return the course that is flown in its place when a manoeuvre succeeds."""
        factor = world.settings(HouseRules).manoeuvre_factor
        return Course(turn=self.turn * factor, distance=self.distance * factor)


def arrival(world: World, ship: Subject, course: Course) -> Pose:
    """Return the pose in which a course leaves a ship."""
    x, y, facing = Pose.of(ship)
    facing = (facing + course.turn) % 360
    if course.distance and (scene := world.scene(ship.require_token().scene)):
        edge, heading = ship.require_token().size / 2, math.radians(facing)
        x = round(min(max(x + course.distance * math.sin(heading), edge), scene.width - edge), 3)
        y = round(min(max(y - course.distance * math.cos(heading), edge), scene.height - edge), 3)
    return Pose(x, y, facing)


def course_marks(world: World, ship: Subject, course: Course, *, manoeuvre: bool) -> list[Mark]:
    """Draw a course. For a manoeuvre, the dashed route is the one flown if it succeeds."""
    marks = [Mark("route", ship, arrival(world, ship, course).point, ship.team)]
    if manoeuvre:
        end = arrival(world, ship, course.manoeuvred(world)).point
        marks.append(Mark("route", ship, end, ship.team, dashed=True))
    return marks if course.distance else []


def arc_marks(ship: Subject, gun: Gun, pose: Pose) -> Iterator[Mark]:
    for middle, spread in sectors(gun.arc, ship.sheet.settings(HouseRules)):
        angle = (pose.facing + middle) % 360
        yield Mark("cone", pose.point, team=ship.team, radius=gun.range, angle=angle, spread=spread)


def nose_mark(ship: Subject, pose: Pose) -> Mark:
    """Draw a ship's new facing, for when no weapon's arc shows it."""
    radius = ship.require_token().size
    return Mark("cone", pose.point, team=ship.team, radius=radius, angle=pose.facing, spread=30)
