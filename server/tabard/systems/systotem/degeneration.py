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
    gm_only = True

    stage: int = forms.integer(2, 2, LAST_STAGE)
    effect: str = forms.line()
    weakens: Literal["none", Totem, "all"] = forms.choice("none", "totem")
    penalty: int = forms.integer(1, 1, HIGHEST_RANK, when=("weakens", (*TOTEMS, "all")))


def weakened(totem: Totem, rank: int, stages: Iterable[Stage]) -> int:
    penalty = sum(stage.penalty for stage in stages if stage.weakens in (totem, "all"))
    return max(rank - penalty, min(rank, FLOOR))
