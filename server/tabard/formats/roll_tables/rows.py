"""Builds a table's rows, once each column and each line has its role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from tabard.formats.roll_tables import cell_values
from tabard.formats.roll_tables.cell_splitting import CellGrid
from tabard.table.journal.roll_table_ranges import TotalRange
from tabard.table.journal.roll_tables import MAX_ROWS
from tabard_protocol.journal import ColumnRole, RowView, SourceLine
from tabard_protocol.refusals import Refusal

_MAX_TITLE_DICE = 20
_CELL_SEPARATOR = " — "
_SOFT_HYPHEN = "\u00ad"
_ODDS_COLUMNS = ({"range"}, {"weight"}, {"max"}, {"min", "max"})


class ParsedTable(NamedTuple):
    """The formula and the rows of a roll table that was read."""

    formula: str = ""
    weighted: bool = True
    rows: tuple[RowView, ...] = ()


@dataclass(slots=True)
class _ColumnGroup:
    """The columns that make one row of a line. A page may set several side by side."""

    odds: dict[ColumnRole, int] = field(default_factory=dict)
    texts: list[int] = field(default_factory=list)


def build_table(
    grid: CellGrid, columns: Sequence[ColumnRole], lines: Sequence[SourceLine]
) -> ParsedTable:
    column_groups = _group_columns(columns)
    joint = " " if grid.is_cut_at_numbers else _CELL_SEPARATOR
    rows = [row for group in column_groups for row in _read_rows(group, lines, joint)]
    if not rows:
        raise Refusal("table_empty")
    if len(rows) > MAX_ROWS:
        raise Refusal("table_too_long", limit=MAX_ROWS)
    if column_groups[0].odds.keys() <= {"weight"}:
        weighed = (RowView(text=text, range="", weight=int(odds.low)) for odds, text in rows)
        return ParsedTable(rows=tuple(weighed))
    # A d10 shows 0 for 10, and a spreadsheet shortens a last 00 to 0.
    if len(rows) > 1 and rows[-1][0].high == 0 < rows[-2][0].high < float("inf"):
        top = 10 ** len(f"{rows[-2][0].high:.0f}")
        rows[-1] = TotalRange(rows[-1][0].low or top, top), rows[-1][1]
    if len(column_groups) > 1 or grid.is_cut_at_numbers:
        rows.sort()
    headings = [grid.heading(at) for at in column_groups[0].odds.values()]
    titles = [cell for line in grid.top for cell in line.cells]
    formula = _find_formula(headings, titles, sorted(odds for odds, _ in rows))
    ranged = (RowView(text=text, range=str(odds), weight=odds.weight) for odds, text in rows)
    return ParsedTable(formula, weighted=False, rows=tuple(ranged))


def _find_formula(
    headings: Sequence[str], titles: Sequence[str], ranges: Sequence[TotalRange]
) -> str:
    """Return the die that a heading names, or else one in a title whose totals are those of the
    rows.
    """
    if named := next(filter(None, map(cell_values.DIE.search, headings)), None):
        die = named[0]
        totals = cell_values.die_totals(die)
        # A d10 or a d100 may be numbered from 0.
        is_from_zero = ranges[0].low == 0 and totals == (1, ranges[-1].high + 1)
        return f"{die}-1" if is_from_zero else die
    dice = (die for title in reversed(titles) for die in cell_values.DIE.findall(title))
    tried = islice(dice, _MAX_TITLE_DICE)
    return next(
        (die for die in tried if cell_values.covers_totals(ranges, cell_values.die_totals(die))), ""
    )


def _group_columns(columns: Sequence[ColumnRole]) -> list[_ColumnGroup]:
    used = [(at, role) for at, role in enumerate(columns) if role != "skip"]
    last_odds = max((at for at, role in used if role != "text"), default=0)
    column_groups = [_ColumnGroup()]
    for at, role in used:
        results_come_first = used[0][1] == "text" and at < last_odds
        is_complete = column_groups[-1].odds.keys() in _ODDS_COLUMNS
        if role in column_groups[-1].odds or (
            role == "text" and results_come_first and is_complete
        ):
            column_groups.append(_ColumnGroup())
        if role == "text":
            column_groups[-1].texts.append(at)
        else:
            column_groups[-1].odds[role] = at
    odds = column_groups[0].odds.keys()
    are_alike = all(group.texts and group.odds.keys() == odds for group in column_groups)
    if not are_alike or (odds and odds not in _ODDS_COLUMNS):
        raise Refusal("csv_columns")
    return column_groups


def _read_rows(
    group: _ColumnGroup, lines: Sequence[SourceLine], joint: str
) -> Iterator[tuple[TotalRange, str]]:
    own = sorted((*group.odds.values(), *group.texts))
    row_lines: list[list[SourceLine]] = []
    for line in lines:
        if line.role != "skip" and any(line.cells[at] for at in own):
            if line.role == "row" or not row_lines:
                row_lines.append([])
            row_lines[-1].append(line)
    odds = None
    for first, *rest in row_lines:
        text = cell_values.BULLET.sub(
            "", joint.join(filter(None, (first.cells[i] for i in group.texts)))
        )
        for line in rest:
            text = _append_wrapped_text(
                text, " ".join(filter(None, (line.cells[at] for at in own)))
            )
        odds = _row_odds(group, first, odds)
        yield odds, text.replace(_SOFT_HYPHEN, "")


def _append_wrapped_text(text: str, more: str) -> str:
    """Join two lines. A hyphen at the end stays, since it may be that of "porte-monnaie"."""
    is_mid_word = text.endswith(("-", _SOFT_HYPHEN)) and text[-2:-1].isalpha()
    return text + more if is_mid_word or not text else f"{text} {more}"


def _row_odds(group: _ColumnGroup, line: SourceLine, above: TotalRange | None) -> TotalRange:
    if not group.odds:
        return TotalRange(1, 1)
    if "max" not in group.odds:
        ((role, column),) = group.odds.items()
        found = _require_odds(line, line.cells[column])
        if role == "weight" and found.low != found.high:
            raise Refusal("csv_number", line=line.number, near=line.cells[column])
        return found
    last = line.cells[group.odds["max"]]
    if "min" not in group.odds:
        return TotalRange(above.high + 1 if above else 1, _require_odds(line, last).high)
    first = line.cells[group.odds["min"]]
    low, high = _require_odds(line, first or last).low, _require_odds(line, last or first).high
    if low > high != 0:
        raise Refusal("csv_number", line=line.number, near=f"{first}–{last}")
    return TotalRange(low, high)


def _require_odds(line: SourceLine, cell: str) -> TotalRange:
    if (found := cell_values.read_odds(cell)) is not None:
        return found
    if not cell:
        raise Refusal("csv_number_missing", line=line.number, near=next(filter(None, line.cells)))
    raise Refusal(
        "csv_date" if cell_values.is_date(cell) else "csv_number", line=line.number, near=cell
    )
