"""The tables that players can consult, built from the data that the rules use."""

from collections.abc import Iterable
from itertools import accumulate

from tabard.rules import Phrase, TableView, word
from tabard.systems.starwars.ranges import PERCEPTIONS, RANGES
from tabard.systems.starwars.resolution import DIFFICULTIES
from tabard.systems.starwars.skills import MASTERY_COSTS, POINTS_PER_DEGREE, ROOTS
from tabard.systems.starwars.wounds import COMA, DEAD, WOUNDS

_Cells = tuple[str | Phrase, ...]


def _table(key: str, header: _Cells, rows: Iterable[_Cells]) -> TableView:
    return TableView(key=key, origin="source", header=header, rows=tuple(rows))


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def _mean(characteristics: tuple[str, ...]) -> Phrase:
    names = (word(f"field.{key}") for key in characteristics)
    return word(f"mean.{len(characteristics)}", **dict(zip("abc", names, strict=False)))


TABLES = (
    _table(
        "difficulties",
        (word("field.difficulty"), word("column.die")),
        ((word(f"difficulty.{key}"), _signed(value)) for key, value in DIFFICULTIES.items()),
    ),
    _table(
        "wounds",
        (word("field.state"), word("column.lost"), word("field.wound_penalty")),
        (
            (row.label, word(f"lost.{row.key}"), _signed(row.penalty) if row in WOUNDS else "–")
            for row in (*WOUNDS, COMA, DEAD)
        ),
    ),
    _table(
        "roots",
        (word("field.root"), word("field.score")),
        ((word(f"field.{root}"), _mean(parts)) for root, parts in ROOTS.items()),
    ),
    _table(
        "mastery",
        (word("field.mastery"), word("field.score"), word("column.cost"), word("column.in_all")),
        (
            (word(f"mastery.{degree}"), _signed(POINTS_PER_DEGREE * degree), str(cost), str(in_all))
            for (degree, cost), in_all in zip(
                MASTERY_COSTS.items(), accumulate(MASTERY_COSTS.values()), strict=True
            )
        ),
    ),
    _table(
        "ranges",
        (word("column.metres"), *map(str, PERCEPTIONS)),
        ((str(band), *map(_signed, values)) for band, values in RANGES.items()),
    ),
)
