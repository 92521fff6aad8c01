"""What a d20 means against a level: its margin (marge), and the modifier that the margin gives."""

from typing import NamedTuple

from tabard.rules import Band, Standing, band_of

SIDES = 20
MIN_CATASTROPHE_MARGIN = 15

MODIFIERS = {
    Band(0, 2): 0,
    Band(3, 4): 1,
    Band(5, 6): 2,
    Band(7, 9): 3,
    Band(10, 12): 4,
    Band(13, 14): 5,
    Band(15, 19): 6,
    Band(20, 24): 7,
    Band(25, 34): 8,
    Band(35): 9,
}


def modifier_of(margin: int) -> int:
    """Return the modifier that a margin gives (modificateur à la marge)."""
    return band_of(MODIFIERS, margin)


class Verdict(NamedTuple):
    """Whether a test succeeds, by what margin, and whether it is critical."""

    success: bool
    margin: int
    """The margin of success or of failure, which is never negative."""
    critical: bool

    @property
    def modifier(self) -> int:
        return modifier_of(self.margin) * (1 if self.success else -1)

    @property
    def gain(self) -> int:
        """Return the modifier or 0, for the rules in which a failure merely brings nothing."""
        return max(self.modifier, 0)

    @property
    def standing(self) -> Standing:
        return Standing.of(self.success, self.margin)

    @property
    def is_fumble(self) -> bool:
        return self.critical and not self.success

    @property
    def allows_catastrophe(self) -> bool:
        return not self.success and self.margin >= MIN_CATASTROPHE_MARGIN


def judge(face: int, level: int, mastery: int = 0, second_face: int = 0) -> Verdict:
    """Read a d20 against a level. `second_face` is the extra die of a critical failure."""
    if face > level:
        return Verdict(False, face - level + second_face, face == SIDES)
    critical = face == min(level, SIDES)
    return Verdict(True, face + (mastery if critical else 0), critical)
