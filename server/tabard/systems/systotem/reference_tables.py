"""The healing table that players can consult, built from the data that the rules use."""

from itertools import accumulate

from tabard.rules import TableView, duration, word
from tabard.systems.systotem.medicine import THRESHOLDS
from tabard.systems.systotem.wounds import BOXES

_PENALTIES = accumulate(box.medicine for box in BOXES)

HEALING = TableView(
    key="healing",
    origin="source",
    header=tuple(word(f"column.{key}") for key in ("box", "rest", "penalty", "stabilise", "treat")),
    rows=tuple(
        (
            word(f"health.{box.lost}"),
            duration(box.rest),
            f"+{box.medicine}",
            str(THRESHOLDS["stabilise"] + penalty),
            str(THRESHOLDS["treat"] + penalty),
        )
        for box, penalty in zip(BOXES, _PENALTIES, strict=True)
    ),
)
