"""Finds the role of each column. Numbers become odds only when something says that they are."""

from collections.abc import Sequence
from itertools import pairwise

from tabard.formats.roll_tables import cell_values
from tabard.formats.roll_tables.cell_splitting import CellGrid
from tabard.table.journal.roll_table_ranges import TotalRange
from tabard_protocol.journal import ColumnRole
from tabard_protocol.refusals import Refusal

_Roles = dict[int, ColumnRole | None]


def column_roles(grid: CellGrid, given: Sequence[ColumnRole | None]) -> list[ColumnRole | None]:
    """Return each column's role, with None where the user must be asked."""
    if given:
        if len(given) != grid.width:
            raise Refusal("csv_column_count", count=grid.width)
        return list(given)
    roles = _number_roles(grid)
    # Results under headings such as "1-3" and "4-6" are chosen by a second die.
    across = [at for at in range(grid.width) if cell_values.read_odds(grid.heading(at))]
    return [roles.get(at, None if at in across else "text") for at in range(grid.width)]


def _number_roles(grid: CellGrid) -> _Roles:
    """Return the roles of the columns that hold numbers."""
    stated = {at: role for at in grid.number_columns if (role := _stated_role(grid, at))}
    if "max" in stated.values():
        # "De" and "Jet" name the lower end too.
        stated = {at: "min" if role == "range" else role for at, role in stated.items()}
    if not stated:
        return dict.fromkeys(grid.number_columns, "range" if _is_numbering(grid) else None)
    if not _roles_are_consistent(grid, stated):
        return dict.fromkeys(stated)
    is_index = (
        0 not in stated
        and cell_values.is_index_name(grid.heading(0))
        and _counts_from_one(grid.odds(0))
    )
    return {0: "skip", **stated} if is_index else {**stated}


def _stated_role(grid: CellGrid, column: int) -> ColumnRole | None:
    """Return the role that a column's heading gives it, or the way its numbers are written."""
    heading, odds = grid.heading(column), grid.odds(column)
    numbers = [cell for line in grid.lines if cell_values.is_numeric(cell := line.cells[column])]
    has_spans = any(found.low != found.high for found in odds)
    named = cell_values.named_role(heading)
    if named == "range" and grid.is_cut_at_numbers:
        # In a list of "2 wolves" and "3 bears" under "d6", the numbers are counts.
        totals = cell_values.die_totals(heading)
        return named if odds and (not totals or min(odds).low <= totals.low) else None
    if named == "weight" and not has_spans:
        # Beside a price, it may be what the things weigh.
        if any(cell_values.is_price_name(grid.heading(at)) for at in range(grid.width)):
            return None
        # Percentages that do not add up may be the upper ends of ranges.
        return None if heading == "%" and sum(found.low for found in odds) != 100 else named
    if named and named != "weight":
        return named
    if all(cell.endswith("%") for cell in numbers) and not has_spans:
        return "weight" if sum(found.low for found in odds) == 100 else None
    # A spreadsheet turns some ranges into dates, which `rows` refuses with their line.
    has_dates = bool(odds) and any(map(cell_values.is_date, numbers))
    if heading and not named and not cell_values.is_sequence(odds):
        return None
    is_in_order = (
        cell_values.is_sequence(odds[:2])
        if grid.is_cut_at_numbers
        else cell_values.is_disjoint(odds)
    )
    starts_a_die = bool(named or column == 0 or (odds and min(odds).low <= 1))
    return "range" if (has_spans or has_dates) and is_in_order and starts_a_die else None


def _roles_are_consistent(grid: CellGrid, stated: dict[int, ColumnRole]) -> bool:
    """Return whether these columns give each row one set of odds."""
    roles = sorted(stated.values())
    if roles == ["max", "min"]:
        low, high = sorted(stated, key=stated.__getitem__, reverse=True)
        ends = ((line.cells[low], line.cells[high] or line.cells[low]) for line in grid.lines)
        pairs = (
            (cell_values.read_odds(first), cell_values.read_odds(last)) for first, last in ends
        )
        # Otherwise they may be how many creatures appear.
        return cell_values.is_disjoint([TotalRange(a.low, b.high) for a, b in pairs if a and b])
    if len(roles) == 1:
        return roles[0] in ("range", "weight")
    side_by_side = set(roles) == {"range"} and _are_non_adjacent(list(stated))
    return side_by_side and cell_values.is_disjoint(
        [found for at in stated for found in grid.odds(at)]
    )


def _is_numbering(grid: CellGrid) -> bool:
    """Return whether the numbers only count the rows from 1, which leaves them equally likely."""
    columns = grid.number_columns
    if columns[:1] != [0] or not _are_non_adjacent(columns):
        return False
    if not all(cell_values.is_index_name(grid.heading(at)) for at in columns):
        return False
    if grid.is_cut_at_numbers:
        # "1 wolf" and "2 bears" need a full stop, or a line of their own, to be a numbered list.
        numbered = [line.cells for line in grid.lines if line.cells[0]]
        marked = [
            number for number, text in numbered if cell_values.LIST_MARK.search(number) or not text
        ]
        odds = [found for number in marked if (found := cell_values.read_odds(number))]
        return _counts_from_one(sorted(odds)) and 2 * len(marked) > len(numbered)
    down = [found for at in columns for found in grid.odds(at)]
    across = [cell_values.read_odds(line.cells[at]) for line in grid.lines for at in columns]
    return _counts_from_one(down) or _counts_from_one(list(filter(None, across)))


def _are_non_adjacent(columns: Sequence[int]) -> bool:
    """Return whether each could have its own column of results."""
    return all(later > earlier + 1 for earlier, later in pairwise(columns))


def _counts_from_one(odds: Sequence[TotalRange]) -> bool:
    return bool(odds) and all(found == (n, n) for n, found in enumerate(odds, 1))
