"""Skills (compétences): a level under a characteristic, and the marks (coches) beside it."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from tabard.rules import Item, forms

Characteristic = Literal["strength", "endurance", "dexterity", "willpower", "charm", "intelligence"]

MIN_LEVEL = -12
MAX_LEVEL = 6

MARK_DICE = (3, 4, 5)
"""The numbers of dice with which a precise success earns a mark."""
_MAX_MARKS = 60
"""The most marks that a skill keeps, so that they fit in a line of text."""


def _read_marks(text: str) -> list[int]:
    return [int(digit) for digit in text if digit not in " ,"]


def _write_marks(marks: list[int]) -> str:
    return ", ".join(map(str, marks[:_MAX_MARKS]))


def _normalise_marks(text: str) -> str:
    marks = _read_marks(text)
    if not set(marks) <= set(MARK_DICE):
        raise ValueError("A mark is 3, 4 or 5")
    return _write_marks(marks)


class Skill(Item):
    """A skill on a character's sheet."""

    key = "skill"
    derived = ("threshold",)

    characteristic: Characteristic = forms.choice("dexterity", "field")
    level: int = forms.integer(0, MIN_LEVEL, MAX_LEVEL)
    marks: Annotated[str, AfterValidator(_normalise_marks)] = forms.line(gm_only=True)

    @property
    def threshold(self) -> int:
        """Return the skill's success threshold (seuil de réussite)."""
        base: int = getattr(self.holder, self.characteristic)
        return base + self.level

    @property
    def tries(self) -> list[int]:
        """List the number of dice of each mark, in the order earned."""
        return _read_marks(self.marks)

    def marks_with(self, dice: int) -> str:
        return _write_marks([*self.tries, dice])

    @property
    def worth(self) -> float:
        return self.threshold
