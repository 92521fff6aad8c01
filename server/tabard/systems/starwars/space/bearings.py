"""Bearings and firing arcs. Angles are in degrees, clockwise from up or from a ship's nose."""

import math
from typing import Literal, NamedTuple, Self

from tabard.rules import Subject
from tabard.systems.starwars.settings import HouseRules

Quarter = Literal["front", "wings", "rear"]
FiringArc = Literal["front", "wings", "rear", "turret"]
Position = tuple[float, float]


class Sector(NamedTuple):
    """A range of bearings, given by its middle and its width."""

    middle: float
    spread: float

    def contains(self, bearing: float) -> bool:
        return abs(shortest_turn(bearing - self.middle)) <= self.spread / 2


class Pose(NamedTuple):
    """A ship's position and facing."""

    x: float
    y: float
    facing: float

    @classmethod
    def of(cls, ship: Subject) -> Self:
        token = ship.require_token()
        return cls(token.x, token.y, token.facing)

    @property
    def point(self) -> Position:
        return self.x, self.y

    def distance(self, to: Position) -> float:
        return round(math.dist(self.point, to), 6)

    def bearing(self, to: Position) -> float:
        """Return a point's angle from the nose.

        A point at the very same spot counts as dead ahead.
        """
        if to == self.point:
            return 0
        return shortest_turn(math.degrees(math.atan2(to[0] - self.x, self.y - to[1])) - self.facing)


def shortest_turn(angle: float) -> float:
    """Bring an angle into the range from -180 to 180."""
    # Rounded, so that a ship on the very edge of an arc is inside it on every machine.
    return round((angle + 180) % 360 - 180, 6)


def sectors(arc: FiringArc, house: HouseRules) -> tuple[Sector, ...]:
    """Return the sectors that an arc covers: two for the wings, otherwise a single sector."""
    wing = 180 - (house.front_arc + house.rear_arc) / 2
    abeam = (house.front_arc + wing) / 2
    return {
        "front": (Sector(0, house.front_arc),),
        "wings": (Sector(abeam, wing), Sector(-abeam, wing)),
        "rear": (Sector(180, house.rear_arc),),
        "turret": (Sector(0, 360),),
    }[arc]


def in_arc(arc: FiringArc, bearing: float, house: HouseRules) -> bool:
    return any(sector.contains(bearing) for sector in sectors(arc, house))


def quarter(bearing: float, house: HouseRules) -> Quarter:
    """Return the side of a ship that faces a bearing."""
    if in_arc("front", bearing, house):
        return "front"
    return "rear" if in_arc("rear", bearing, house) else "wings"
