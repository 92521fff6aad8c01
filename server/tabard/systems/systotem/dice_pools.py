"""The dice pool (groupement de dés)."""

from dataclasses import dataclass
from fractions import Fraction

from tabard.rules import chance

SIDES = 10


def exceeds(total: int, threshold: int) -> bool:
    return total > threshold


@dataclass(frozen=True, slots=True)
class DicePool:
    """The d10 that a test rolls: its rank plus one, less the dice lost to wounds."""

    rank: int
    """The skill's level, or the higher of two totems."""
    lost: int = 0
    """The dice that wounds take away."""

    @property
    def halved(self) -> bool:
        """Tell whether no die is left, so that one is rolled and halved."""
        return self._left < 1

    @property
    def count(self) -> int:
        return max(self._left, 1)

    @property
    def formula(self) -> str:
        return f"{self.count}d{SIDES}"

    def worth(self, rolled: int) -> int:
        """Return what the rolled sum counts for, after any halving."""
        return rolled // 2 if self.halved else rolled

    def chance(self, bonus: int, threshold: int) -> Fraction:
        return chance(
            self.count, SIDES, lambda rolled: exceeds(self.worth(rolled) + bonus, threshold)
        )

    @property
    def _left(self) -> int:
        return self.rank + 1 - self.lost
