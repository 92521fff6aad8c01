"""Applies modifiers to the dice of a term, or to the totals in a pool."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from tabard.dice.arithmetic import COMPARISONS, ExactNumber
from tabard.dice.modifiers import KEEPS, REPEATING, REROLLS
from tabard.dice.syntax import DiceModifier


@dataclass
class DieResult:
    """One die, or one member of a pool, as the modifiers have left it so far."""

    face: ExactNumber
    """What comparisons read, even after a clamp, as in Foundry."""
    value: ExactNumber
    worth: ExactNumber
    """What it adds to the total."""
    kept: bool = True
    rerolled: bool = False
    exploded: bool = False
    success: bool | None = None
    """False once a count of successes has passed it over."""
    failure: bool = False

    @staticmethod
    def from_face(face: ExactNumber) -> "DieResult":
        return DieResult(face, face, face)


def _matches(result: DieResult, modifier: DiceModifier, target: ExactNumber) -> bool:
    return COMPARISONS[modifier.comparison](result.face, target)


def add_dice(
    results: list[DieResult],
    modifier: DiceModifier,
    target: ExactNumber,
    draw: Callable[[], int],
    limit: int,
) -> int:
    """Reroll or explode, adding at most `limit` dice. Return how many were added."""
    added = 0
    # Walking the live list reaches the dice appended on the way.
    for result in results if modifier.name in REPEATING else list(results):
        if added in (limit, modifier.cap):
            break
        if result.kept and _matches(result, modifier, target):
            if modifier.name in REROLLS:
                result.kept, result.rerolled = False, True
            else:
                result.exploded = True
            results.append(DieResult.from_face(draw()))
            added += 1
    return added


def keep_or_drop(kept: list[DieResult], name: str, number: ExactNumber) -> None:
    """Apply `kh`, `kl`, `dh` or `dl`. Among equal faces, the first rolled is the first dropped."""
    wanted = min(math.floor(number), len(kept))
    dropped = len(kept) - wanted if name in KEEPS else wanted
    for result in sorted(kept, key=lambda die: die.face, reverse=name in ("kl", "dh"))[:dropped]:
        result.kept = False


def clamp(kept: list[DieResult], name: str, number: ExactNumber) -> None:
    limit = math.floor(number)
    for result in kept:
        if result.value < limit if name == "min" else result.value > limit:
            result.value = result.worth = limit


def count_matches(
    kept: list[DieResult], modifier: DiceModifier, target: ExactNumber | None
) -> None:
    """Make each die worth 1 if it matches, or else 0. `target` is None for `even` and `odd`."""
    for result in kept:
        if target is None:
            hit = result.face % 2 == (1 if modifier.name == "odd" else 0)
        else:
            hit = _matches(result, modifier, target)
        result.worth = int(hit)
        if modifier.name == "cf":
            result.failure = hit
            result.success = None if hit else result.success
        else:
            result.success = hit
            result.failure = result.failure and not hit


def deduct_failures(
    kept: list[DieResult], modifier: DiceModifier, target: ExactNumber | None
) -> None:
    """Apply `df` or `sf`. Without a target, the failures are those that an earlier count left."""
    for result in kept:
        if result.success is False if target is None else _matches(result, modifier, target):
            result.success, result.failure = None, True
        if result.failure:
            result.worth = -1 if modifier.name == "df" else -result.face
