"""The dice pool (groupement de dés)."""

from dataclasses import dataclass
from fractions import Fraction

from tabard.rules import chance

SIDES = 10


def exceeds(total: int, threshold: int) -> bool:
    return total > threshold


@dataclass(frozen=True, slots=True)
class Pool:
    rank: int
    """The skill's level, or the higher of two totems."""
    lost: int = 0
    """The dice that wounds take away."""

    @property
    def halved(self) -> bool:
        return self._left < 1

    @property
    def count(self) -> int:
        return max(self._left, 1)

    @property
    def formula(self) -> str:
        return f"{self.count}d{SIDES}"

    def worth(self, rolled: int) -> int:
        return rolled // 2 if self.halved else rolled

    def chance(self, bonus: int, threshold: int) -> Fraction:
        return chance(
            self.count, SIDES, lambda rolled: exceeds(self.worth(rolled) + bonus, threshold)
        )

    @property
    def _left(self) -> int:
        return self.rank + 1 - self.lost
