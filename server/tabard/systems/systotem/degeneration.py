"""Degeneration (dégénérescence): what each death with a failed Chindi roll leaves behind."""

from collections.abc import Iterable
from typing import Literal

from tabard.rules import Item, forms
from tabard.systems.systotem.totems import MAX_RANK, TOTEMS, Totem

MAX_STAGE = 99
MIN_WEAKENED_RANK = 1


class DegenerationStage(Item):
    """A stage of degeneration after the first, or one more penalty of such a stage.

    It counts once the character has reached it.
    """

    key = "stage"
    gm_only = True

    stage: int = forms.integer(2, 2, MAX_STAGE)
    effect: str = forms.line()
    weakens: Literal["none", Totem, "all"] = forms.choice("none", "totem")
    penalty: int = forms.integer(1, 1, MAX_RANK, when=("weakens", (*TOTEMS, "all")))


def weakened_rank(totem: Totem, rank: int, stages: Iterable[DegenerationStage]) -> int:
    penalty = sum(stage.penalty for stage in stages if stage.weakens in (totem, "all"))
    return max(rank - penalty, min(rank, MIN_WEAKENED_RANK))
