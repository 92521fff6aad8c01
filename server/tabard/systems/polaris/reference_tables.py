"""The tables that players can consult, built from the data that the rules use."""

from collections.abc import Iterable
from typing import Literal

from tabard.rules import Phrase, TableView, word
from tabard.systems.polaris.creatures.diseases import COURSES
from tabard.systems.polaris.margins import MODIFIERS
from tabard.systems.polaris.sheets.base import wound_field
from tabard.systems.polaris.sheets.programs import BASE_COST, MAX_LEVEL, cost_multiplier
from tabard.systems.polaris.sheets.wounds import (
    FATAL,
    HUMAN_LOCATIONS,
    MORTAL,
    SIREN_LOCATIONS,
    UNHURT,
    WOUNDS,
)

_Cells = Iterable[str | Phrase]
_ORIGINS: dict[str, Literal["public", "ruling"]] = {
    "modifiers": "public",
    "wounds": "public",
    "locations": "public",
    "siren_locations": "ruling",
}


def _table(key: str, header: Iterable[str], rows: Iterable[_Cells]) -> TableView:
    return TableView(
        key=key,
        origin=_ORIGINS.get(key, "source"),
        header=tuple(map(word, header)),
        rows=tuple(map(tuple, rows)),
    )


def _amount(value: int) -> Phrase:
    return word("plain", text=value)


TABLES = (
    _table(
        "modifiers",
        ("figure.margin", "figure.modifier"),
        ((str(band), f"±{modifier}" if modifier else "0") for band, modifier in MODIFIERS.items()),
    ),
    _table(
        "wounds",
        ("column.wound", "figure.damage", "field.wound_penalty"),
        (
            (
                degree.label,
                str(degree.least),
                word(f"penalty.{degree.key}")
                if degree in (MORTAL, FATAL)
                else f"−{-degree.penalty}",
            )
            for degree in WOUNDS
            if degree != UNHURT
        ),
    ),
    *(
        _table(
            key,
            ("figure.die", "figure.location"),
            ((str(band), word(f"field.{wound_field(part)}")) for band, part in body.items()),
        )
        for key, body in (("locations", HUMAN_LOCATIONS), ("siren_locations", SIREN_LOCATIONS))
    ),
    _table(
        "programs",
        ("item.program", "column.base_cost"),
        ((word(f"purpose.{purpose}"), _amount(cost)) for purpose, cost in BASE_COST.items()),
    ),
    _table(
        "multipliers",
        ("figure.level", "column.multiplier"),
        ((str(level), f"×{cost_multiplier(level)}") for level in range(1, MAX_LEVEL + 1)),
    ),
    _table(
        "diseases",
        ("column.wound", "column.days", "figure.cure"),
        ((WOUNDS[key].label, *map(str, course)) for key, course in COURSES.items()),
    ),
)
