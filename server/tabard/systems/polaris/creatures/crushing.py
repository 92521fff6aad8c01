"""The damage of crushing (écrasement) and constriction, which grows by the turn."""

from tabard.systems.polaris.sheets.base import Scale

DIVISORS: dict[Scale, int] = {"H": 1, "V-": 10, "V+": 20}
"""How many points at the human scale make one at each scale (échelle)."""


def max_crush_damage(force: int, scale: Scale, bonus: int) -> int:
    return force // DIVISORS[scale] + max(bonus, 0)


def crush_damage(force: int, turn: int, scale: Scale, bonus: int, modifier: int) -> int:
    """Return a turn's crushing damage. It is worked in tenths, so that it is rounded only once."""
    tenths = max(turn * force + 10 * modifier, 0)
    return min(tenths // (10 * DIVISORS[scale]), max_crush_damage(force, scale, bonus))
