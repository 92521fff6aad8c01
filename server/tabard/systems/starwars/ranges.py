"""What distance does to an attack on foot."""

import math

from tabard.rules import Subject, World

PERCEPTIONS = ((1, 2), (3, 4), (5, 6), (7, 8), (9, 10))
RANGES = {
    (0, 5):    ( -2,   0,  +2, +5, +10),
    (6, 15):   ( -5,  -2,   0, +2,  +5),
    (16, 30):  (-10,  -5,  -2,  0,  +2),
    (31, 60):  (-15, -10,  -5, -2,   0),
    (61, 120): (-20, -15, -10, -5,  -2),
}  # fmt: skip
"""Added to a shot's score: by metres, then by Perception."""
LONGEST_SHOT = max(farthest for _, farthest in RANGES)


def range_value(metres: int, perception: int) -> int:
    row = next(values for (_, farthest), values in RANGES.items() if metres <= farthest)
    column = next((n for n, (_, best) in enumerate(PERCEPTIONS) if perception <= best), -1)
    return row[column]


def whole_metres(world: World, one: Subject, other: Subject) -> int:
    return math.ceil(world.metres(one, other))
