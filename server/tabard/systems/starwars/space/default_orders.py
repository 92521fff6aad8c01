"""What a crew does unless told otherwise. It goes only by what the map shows and its own sheet."""

import math
from collections.abc import Sequence

from tabard.rules import Encounter, Subject, World
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import Pose, Quarter, sectors, shortest_turn
from tabard.systems.starwars.space.movement import Course, arrival
from tabard.systems.starwars.space.ships import Gun, Ship
from tabard.systems.starwars.space.state import ShipRound, active_ships

_PREFERRED_DISTANCE = 4
"""The distance, in cells, that a crew tries to fight at."""
_GUN_PREFERENCE = ("homing", "missile", "laser")


def enemies(world: World, encounter: Encounter, ship: Subject, asked: Subject) -> list[Subject]:
    """List a ship's enemies, the nearest first. A player is told of none that they do not see."""
    others = (other for other in active_ships(world, encounter) if other.team != ship.team)
    known = (other for other in others if world.sees(asked.owner, other))
    return sorted(known, key=lambda other: world.cells(ship, other))


def attack_run(
    world: World, ship: Subject, target: Subject, guns: Sequence[Gun]
) -> tuple[Course, Gun] | None:
    """Return a course and the weapon that it should bring to bear on the target, if any will."""
    for gun in _by_preference(guns):
        course = _within_limits(ship, _ideal_course(ship, target, gun))
        # The target is expected to close in as fast as we do.
        if not gun.obstacle(arrival(world, ship, course), Pose.of(target), course.distance):
            return course, gun
    return None


def pursuit(ship: Subject, target: Subject, factor: int = 1) -> Course:
    """Return a course towards where the longest weapon would bear, if flown `factor` times over."""
    loaded = (gun for gun in ship.sheet.items(Gun) if gun.loaded)
    ideal = _ideal_course(ship, target, max(loaded, key=lambda gun: gun.range, default=None))
    share = Course(turn=round(ideal.turn / factor), distance=math.ceil(ideal.distance / factor))
    return _within_limits(ship, share)


def pick_gun_and_target(
    pose: Pose, guns: Sequence[Gun], foes: Sequence[Subject]
) -> tuple[Gun, Subject]:
    pairs = [(gun, foe) for gun in _by_preference(guns) for foe in foes]
    bearing = (pair for pair in pairs if not pair[0].obstacle(pose, Pose.of(pair[1])))
    return next(bearing, (max(guns, key=lambda gun: gun.range), foes[0]))


def should_evade(ship: Subject, side: Quarter) -> bool:
    """Tell whether to evade: when it costs nothing, or when the hit may well be the last."""
    sheet = ship.read(Ship)
    in_peril = not sheet.shields(side) and 2 * sheet.structure <= sheet.structure_max
    return in_peril or ship.recall(ShipRound).evasion_cost == "nothing"


def _by_preference(guns: Sequence[Gun]) -> list[Gun]:
    return sorted(guns, key=lambda gun: _GUN_PREFERENCE.index(gun.kind))


def _ideal_course(ship: Subject, target: Subject, gun: Gun | None) -> Course:
    pose, point = Pose.of(ship), Pose.of(target).point
    bearing, gap = pose.bearing(point), pose.distance(point)
    if gun and gun.arc in ("wings", "rear") and gap <= gun.range:
        middles = (sector.middle for sector in sectors(gun.arc, ship.sheet.settings(HouseRules)))
        turns = [round(shortest_turn(bearing - middle)) for middle in middles]
        return Course(turn=min(turns, key=abs))
    spare = gap - min(_PREFERRED_DISTANCE, gun.range if gun else _PREFERRED_DISTANCE)
    # Half of it, since the quarry may fly the other half; but never too little to get in range.
    too_far = gun is not None and gap > gun.range
    cells = max(math.floor(spare / 2), 1 if too_far else 0)
    return Course(turn=round(bearing), distance=cells if abs(bearing) <= 90 else 0)


def _within_limits(ship: Subject, course: Course) -> Course:
    sharpest = ship.sheet.settings(HouseRules).sharpest_turn
    turn = min(max(course.turn, -sharpest), sharpest)
    return Course(turn=turn, distance=min(course.distance, ship.read(Ship).speed))
