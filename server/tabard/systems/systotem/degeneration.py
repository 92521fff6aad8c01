"""Degeneration (dégénérescence): what each death with a failed Chindi roll leaves behind."""

from collections.abc import Iterable
from typing import Literal

from tabard.rules import Item, forms
from tabard.systems.systotem.totems import HIGHEST_RANK, TOTEMS, Totem

LAST_STAGE = 99
FLOOR = 1


class Stage(Item):
    """A later stage, or one more penalty of it. It counts once the character has reached it."""

    key = "stage"

    stage: int = forms.integer(2, 2, LAST_STAGE, gm_only=True)
    effect: str = forms.line(gm_only=True)
    weakens: Literal["none", Totem, "all"] = forms.choice("none", "totem", gm_only=True)
    penalty: int = forms.integer(
        1, 1, HIGHEST_RANK, gm_only=True, when=("weakens", (*TOTEMS, "all"))
    )


def weakened(totem: Totem, rank: int, stages: Iterable[Stage]) -> int:
    penalty = sum(stage.penalty for stage in stages if stage.weakens in (totem, "all"))
    return max(rank - penalty, min(rank, FLOOR))
