"""Skills (compétences): a level under a characteristic, and the marks (coches) beside it."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from tabard.rules import Item, forms

Characteristic = Literal["strength", "endurance", "dexterity", "willpower", "charm", "intelligence"]

LOWEST_LEVEL = -12
HIGHEST_LEVEL = 6

MARKS = (3, 4, 5)
_MOST_MARKS = 60
"""So that they fit in a line of text."""


def _read_marks(text: str) -> list[int]:
    return [int(digit) for digit in text if digit not in " ,"]


def _write_marks(marks: list[int]) -> str:
    return ", ".join(map(str, marks[:_MOST_MARKS]))


def _tidied(text: str) -> str:
    marks = _read_marks(text)
    if not set(marks) <= set(MARKS):
        raise ValueError("A mark is 3, 4 or 5")
    return _write_marks(marks)


class Skill(Item):
    key = "skill"
    derived = ("threshold",)

    characteristic: Characteristic = forms.choice("dexterity", "field")
    level: int = forms.integer(0, LOWEST_LEVEL, HIGHEST_LEVEL)
    marks: Annotated[str, AfterValidator(_tidied)] = forms.line(gm_only=True)

    @property
    def threshold(self) -> int:
        """Seuil de réussite."""
        base: int = getattr(self.holder, self.characteristic)
        return base + self.level

    @property
    def tries(self) -> list[int]:
        """The dice of each mark, in the order earned."""
        return _read_marks(self.marks)

    def marks_with(self, dice: int) -> str:
        return _write_marks([*self.tries, dice])

    @property
    def worth(self) -> float:
        return self.threshold
