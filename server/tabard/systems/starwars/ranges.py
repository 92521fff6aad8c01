"""The range table: what distance does to a shot on foot."""

import math

from tabard.rules import Band, Number, Subject, World, band_of

PERCEPTIONS = (Band(1, 2), Band(3, 4), Band(5, 6), Band(7, 8), Band(9, 10))
RANGES = {
    Band(0, 5):    ( -2,   0,  +2, +5, +10),
    Band(6, 15):   ( -5,  -2,   0, +2,  +5),
    Band(16, 30):  (-10,  -5,  -2,  0,  +2),
    Band(31, 60):  (-15, -10,  -5, -2,   0),
    Band(61, 120): (-20, -15, -10, -5,  -2),
}  # fmt: skip
"""The modifier to a shot's score, by metres and then by Perception."""
MAX_RANGE = max(RANGES).high


def range_modifier(metres: int, perception: int) -> int:
    return band_of(dict(zip(PERCEPTIONS, band_of(RANGES, metres), strict=True)), perception)


def whole_metres(world: World, shooter: Subject, target: Subject) -> Number:
    """Measure the distance in metres, rounded up, as a number known to those who see both."""
    return Number(
        value=math.ceil(world.metres(shooter, target)), secret=shooter.presence + target.presence
    )
