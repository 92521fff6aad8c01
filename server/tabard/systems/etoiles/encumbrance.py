"""Encumbrance (encombrement): the bulk of things in UE, and what load does to initiative."""

from typing import NamedTuple

from tabard.rules import TableView, word
from tabard.systems.etoiles.settings import HouseRules

BULK_ROWS: tuple[tuple[float, tuple[str, ...]], ...] = (
    (0, ("travel_bag",)),
    (0.5, ("reinforced_bag", "case", "small_device")),
    (1, ("lightsaber", "pistol")),
    (2, ("folding_staff", "club", "sword")),
    (3, ("robe_tm", "robe_la")),
    (4, ("extended_staff", "large_item", "light_armour")),
    (5, ("heavy_armour",)),
    (6, ("sealed_suit", "bulky_item")),
)
BULK = {thing: bulk for bulk, things in BULK_ROWS for thing in things}


class Burden(NamedTuple):
    """A level of encumbrance: the share of capacity where it starts, and what it does."""

    percent: int
    key: str
    divisor: int = 1
    loses_a_die: bool = False


FROZEN = Burden(100, "frozen")
BURDENS = (
    FROZEN,
    Burden(50, "excessive", divisor=4),
    Burden(25, "heavy", divisor=2),
    Burden(20, "medium", loses_a_die=True),
    Burden(15, "normal"),
    Burden(10, "light"),
)
UNBURDENED = Burden(0, "none")


def capacity(force: int, resistance: int, rules: HouseRules) -> int:
    """Return the most that a character can carry, by the world's reading of the rule."""
    return force + resistance * 4 if rules.capacity_rule == "literal" else (force + resistance) * 4


def burden(load: float, max_load: int) -> Burden:
    """Return the worst level of encumbrance that a load reaches."""
    hundredths = round(load * 100)
    return next(
        (row for row in BURDENS if load and hundredths >= row.percent * max_load), UNBURDENED
    )


def encumbered_initiative(initiative: int, by: Burden, rules: HouseRules) -> int:
    """Return an initiative after encumbrance: at least 1, or 0 for someone who cannot act."""
    if by is FROZEN:
        return 0
    return max((initiative - rules.load_penalty * by.loses_a_die) // by.divisor, 1)


BULK_TABLE = TableView(
    key="bulk",
    origin="source",
    header=(word("field.bulk"), word("column.thing")),
    rows=tuple((word("plain", text=bulk), word(f"preset.{thing}")) for thing, bulk in BULK.items()),
)
LOAD_TABLE = TableView(
    key="load",
    origin="ruling",
    header=(word("column.load"), word("column.effect")),
    rows=tuple(
        (word("percent", value=row.percent), word(f"burden.{row.key}")) for row in reversed(BURDENS)
    ),
)
