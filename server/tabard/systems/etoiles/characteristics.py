"""The seven characteristics (caractéristiques), and their ranks from Faible to Surhumain."""

from typing import Literal, get_args

from tabard.rules import TableView, word

Characteristic = Literal[
    "force", "resistance", "agility", "perception", "education", "appearance", "power"
]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)

Rank = Literal[0, 1, 2, 3, 4, 5]
LOST, WEAK, AVERAGE, GOOD, EXCELLENT, SUPERHUMAN = range(6)

RANKS_TABLE = TableView(
    key="ranks",
    origin="source",
    header=(word("field.rank"),),
    rows=tuple((word(f"rank.{rank}"),) for rank in range(WEAK, SUPERHUMAN + 1)),
)
