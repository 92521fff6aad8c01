"""Parses and checks the ranges of totals in a roll table's rows, as rulebooks print them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise, product
from math import floor, inf, isinf
from typing import NamedTuple

from tabard.dice import Formula, prepare
from tabard_protocol.refusals import Refusal

_NUMBER = r"([-−]?[0-9]{1,9})"
_DASH = r"(?:[-‐‑‒–—―−]{1,2}|\.{2,3}|to|à|a)"
_CLOSED_RANGE = re.compile(rf"{_NUMBER}(?: ?{_DASH} ?{_NUMBER})?")
_AT_LEAST = re.compile(rf"{_NUMBER} ?(?:\+|or more|ou plus|et plus)|(?:≥|>=) ?{_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER} ?(?:or less|ou moins|et moins)|(?:≤|<=) ?{_NUMBER}")
_DIGIT_TOTALS = {
    formula: frozenset(int("".join(faces)) for faces in product("123456", repeat=digits))
    for formula, digits in (("d66", 2), ("1d6*10+1d6", 2), ("d666", 3))
}
"""By formula, the possible totals of dice that are read as digits."""
_USUAL_DICE = (4, 6, 8, 10, 12, 20)


class TotalRange(NamedTuple):
    """The totals that give one row of a roll table. Each end is a whole number, or infinite."""

    low: float
    high: float

    @property
    def weight(self) -> int:
        """The weight that keeps its odds in a table of weights. An open end counts once."""
        return 1 if isinf(self.high - self.low) else int(self.high - self.low) + 1

    def __str__(self) -> str:
        if isinf(self.low):
            return f"≤{self.high:.0f}"
        if isinf(self.high):
            return f"{self.low:.0f}+"
        return f"{self.low:.0f}" if self.low == self.high else f"{self.low:.0f}–{self.high:.0f}"


def parse_range(typed: str) -> TotalRange | None:
    """Parse a range such as `4`, `1-3`, `96-00` or `20+`, or return None if it is not one."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if found := _AT_LEAST.fullmatch(text):
        return TotalRange(_parse_number(found[1] or found[2]), inf)
    if found := _AT_MOST.fullmatch(text):
        return TotalRange(-inf, _parse_number(found[1] or found[2]))
    if not (found := _CLOSED_RANGE.fullmatch(text)):
        return None
    last = found[2] or found[1]
    # Percentile dice show 00 for 100.
    high = 10 ** len(last) if last in ("00", "000") else _parse_number(last)
    low = _parse_number(found[1]) if found[2] else high
    return TotalRange(low, high) if low <= high else None


def _parse_number(text: str) -> int:
    return int(text.replace("−", "-"))


def resolve_formula(typed: str, ranges: Sequence[TotalRange]) -> str:
    """Return the typed or implied formula, or refuse unless each total has exactly one row."""
    rows = sorted((totals, row) for row, totals in enumerate(ranges, 1))
    for (earlier, other), (later, row) in pairwise(rows):
        if later.low <= earlier.high:
            both = str(TotalRange(later.low, min(earlier.high, later.high)))
            raise Refusal("table_overlap", other=min(other, row), row=max(other, row), range=both)
    text = _disambiguate_digit_dice(typed, rows[0][0].low) or _implied_formula(
        [totals for totals, _ in rows]
    )
    _require_covered(prepare(text), rows)
    return text


def _disambiguate_digit_dice(typed: str, lowest: float) -> str:
    """Decide from the lowest total whether `d66` or `d666` is read as digits, or is one die."""
    die = typed.lower().removeprefix("1")
    if die not in ("d66", "d666"):
        return typed
    first_total = 11 if die == "d66" else 111
    if lowest == 1:
        return f"1{die}"
    return die if lowest == first_total or typed.lower() == die else typed


def _implied_formula(ranges: Sequence[TotalRange]) -> str:
    first, last = ranges[0], ranges[-1]
    low = first.high if isinf(first.low) else first.low
    high = last.low if isinf(last.high) else last.high
    if isinf(low) or isinf(high):
        raise Refusal("table_formula_needed")
    for formula, totals in _DIGIT_TOTALS.items():
        if (low, high) == (min(totals), max(totals)) and all({*row} <= totals for row in ranges):
            return formula
    if 1 <= low <= 4 and high / low in _USUAL_DICE:
        return f"{low:.0f}d{high / low:.0f}"
    # From 1 upwards, so that a missing first row is noticed.
    return f"1d{high:.0f}" if low >= 1 else f"1d{high - low + 1:.0f}{low - 1:.0f}"


def _require_covered(formula: Formula, rows: Sequence[tuple[TotalRange, int]]) -> None:
    reached, highest = float(floor(formula.lowest) - 1), floor(formula.highest)
    for totals, row in rows:
        if totals.high <= reached or totals.low > highest:
            raise Refusal("table_row_unreachable", row=row, formula=formula.text)
        gap = TotalRange(reached + 1, totals.low - 1)
        digit_totals = _DIGIT_TOTALS.get(formula.text)
        possible = not digit_totals or any(gap.low <= total <= gap.high for total in digit_totals)
        if gap.low <= gap.high and possible:
            raise Refusal("table_gap_before", row=row, range=str(gap))
        reached = totals.high
    if reached < highest:
        raise Refusal(
            "table_gap_after", row=rows[-1][1], range=str(TotalRange(reached + 1, highest))
        )
