"""The table of dice that players can consult, built from the data that the rules use."""

from typing import get_args

from tabard.rules import TableView, word
from tabard.systems.empire.resolution import DICE, Precision

TABLES = (
    TableView(
        key="dice",
        origin="public",
        header=(word("field.difficulty"), *(word(f"precision.{k}") for k in get_args(Precision))),
        rows=tuple(
            (word(f"difficulty.{difficulty}"), *(f"{dice}d6" for dice in row.values()))
            for difficulty, row in DICE.items()
        ),
    ),
)
