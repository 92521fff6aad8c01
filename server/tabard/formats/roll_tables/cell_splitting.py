"""Cuts a text into cells: at a spreadsheet's delimiter, or at the numbers that a book prints."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile, zip_longest

from tabard.formats.roll_tables import cell_values, numbered_lines
from tabard.formats.spreadsheets import Spreadsheet, SpreadsheetLine
from tabard.table.journal.roll_table_ranges import TotalRange
from tabard_protocol.refusals import Refusal

_MAX_COLUMNS = 100
_RULING = re.compile(r"[-:\s]*")
_ERROR_VALUE = re.compile(r"\d|^(?:nan|n/a|-?inf(?:inity)?|#\w.*)$", re.IGNORECASE)
"""A cell that is no heading, but a mistyped number or a spreadsheet's error."""


@dataclass(frozen=True)
class CellGrid:
    """A text cut into cells, with what that shows of its header and its columns of numbers."""

    separator: str
    lines: list[SpreadsheetLine]
    """The lines that are not empty, all of the same width."""
    is_certain: bool = True

    @property
    def width(self) -> int:
        return len(self.lines[0].cells) if self.lines else 0

    @property
    def is_cut_at_numbers(self) -> bool:
        """Whether it was cut at its numbers, so that a number may also be part of a sentence."""
        return self.separator in ("start", "end", "numbers")

    @cached_property
    def is_side_by_side(self) -> bool:
        """Whether a page's columns share its lines, so that a wrapped line may be either's."""
        return self.separator == "numbers" and (odds := self.odds(0)) != sorted(odds)

    @cached_property
    def full_lines(self) -> list[SpreadsheetLine]:
        """The lines that fill more than one cell."""
        return [line for line in self.lines if len(line.filled) > 1]

    @cached_property
    def number_columns(self) -> list[int]:
        if self.is_cut_at_numbers:
            return [int(self.separator == "end")]
        found = []
        for at in range(self.width):
            filled = [cell for line in self.full_lines if (cell := line.cells[at])]
            count = sum(map(cell_values.is_numeric, filled))
            is_named = any(map(cell_values.named_role, filled[:1]))
            if count and (2 * count >= len(self.full_lines) or is_named):
                found.append(at)
        return found

    @cached_property
    def top(self) -> list[SpreadsheetLine]:
        """The lines above the first that has a number, if any column has numbers."""

        def is_heading(line: SpreadsheetLine) -> bool:
            numbers = [line.cells[at] for at in self.number_columns]
            is_title = len(line.filled) == 1
            # A first row whose range is mistyped must be refused, not left out.
            mistyped = any(
                _ERROR_VALUE.search(cell_values.DIE.sub("", cell)) for cell in numbers[:1]
            )
            return not any(map(cell_values.is_numeric, numbers)) and (is_title or not mistyped)

        return list(takewhile(is_heading, self.lines)) if self.number_columns else []

    @cached_property
    def header(self) -> SpreadsheetLine | None:
        """The line at the top that names the columns of numbers."""
        if self.is_cut_at_numbers:
            return next((line for line in reversed(self.top) if _names_odds(line)), None)
        full = [line for line in self.top if len(line.filled) > 1]
        labelled = [line for line in full if any(line.cells[at] for at in self.number_columns)]
        named = [line for line in full if any(map(cell_values.is_column_name, line.cells))]
        alone = [line for line in self.top if _names_odds(line)]
        return next(iter([*named[-1:], *labelled[-1:], *alone[-1:]]), None)

    def heading(self, column: int) -> str:
        if not self.header:
            return ""
        filled = self.header.filled
        if len(filled) > 1:
            return self.header.cells[column]
        if column not in self.number_columns[:1] or (column and not self.is_cut_at_numbers):
            return self.header.cells[column] if column else ""
        # All the headings are in one cell, as in "Roll Result".
        return filled[0] if cell_values.DIE.search(filled[0]) else filled[0].split()[-bool(column)]

    def odds(self, column: int) -> list[TotalRange]:
        return [
            found for line in self.lines if (found := cell_values.read_odds(line.cells[column]))
        ]


def _names_odds(line: SpreadsheetLine) -> bool:
    first, *others = line.text.split()
    return bool(cell_values.DIE.search(" ".join(line.cells))) or (
        cell_values.named_role(first) in ("range", "weight")
        and len(others) <= 1
        and all(word[0].isupper() for word in others)
    )


def cut_into_grid(sheet: Spreadsheet, separator: str | None) -> CellGrid:
    """Cut a text at `separator`, or else at the one that brings out a column of numbers."""
    if separator:
        return _cut(sheet, separator)
    delimited, failure = list[CellGrid](), None
    for delimiter in sheet.delimiters:
        try:
            delimited.append(_cut(sheet, delimiter))
        except Refusal as refusal:
            failure = failure or refusal
    if tabular := [grid for grid in delimited if _is_tabular(grid)]:
        best = max(tabular, key=lambda grid: sum(len(grid.odds(at)) for at in grid.number_columns))
        if not _is_punctuation(best, sheet):
            return best
    if failure and (failure.code != "csv_quote" or _looks_delimited(sheet)):
        raise failure
    if page := _cut_as_printed_page(sheet):
        return page
    for grid in delimited:
        # Prose has commas too, but puts a space after them.
        unquoted = "".join(sheet.text.split('"')[::2])
        everywhere = sum(grid.separator in line for line in sheet.text.split("\n"))
        is_prose = f"{grid.separator} " in unquoted and grid.separator != "|"
        if grid.separator == "\t" or (everywhere >= len(grid.lines) and not is_prose):
            return grid
    return _cut(sheet, "none")


def _is_tabular(grid: CellGrid) -> bool:
    """Return whether it is a table, and not prose that ends in a comma and a number by chance."""
    most_are_full = 2 * len(grid.full_lines) >= len(grid.lines) - 4 * bool(grid.header)
    is_numbered = grid.number_columns[:1] == [0] and len(grid.odds(0)) > 1
    return bool(grid.number_columns) and (most_are_full or is_numbered or grid.separator == "\t")


def _is_punctuation(grid: CellGrid, sheet: Spreadsheet) -> bool:
    """Return whether its delimiter only stands within numbered lines, as in "1 Gold, 20"."""
    if grid.separator not in ",;" or grid.header in grid.full_lines:
        return False
    page = _cut(sheet, "start")
    odds = page.odds(0)
    is_spaced_out = any(line.cells[1].startswith(grid.separator) for line in page.lines)
    is_numbered = len(odds) >= max(len(grid.full_lines), 2) and cell_values.is_sequence(odds)
    return is_numbered and not is_spaced_out


def _looks_delimited(sheet: Spreadsheet) -> bool:
    return any(re.search(f'{re.escape(delimiter)}"', sheet.text) for delimiter in sheet.delimiters)


def _cut_as_printed_page(sheet: Spreadsheet) -> CellGrid | None:
    """Return the text cut at its numbers, unless too few lines have one."""
    grid, broken = _cut(sheet, "start"), _try_cut_at_every_number(sheet)
    odds, totals = grid.odds(0), cell_values.die_totals(grid.heading(0))
    if broken and not cell_values.covers_totals(odds, totals):
        # Columns side by side, or rows that run on.
        all_odds, die = sorted(broken.odds(0)), cell_values.die_totals(broken.heading(0))
        is_whole = cell_values.covers_totals(all_odds, die)
        if is_whole or (len(all_odds) > len(odds) + 1 and cell_values.is_sequence(all_odds)):
            cuts_sentences = any(line.cells[1][:1].islower() for line in broken.full_lines)
            if cuts_sentences:
                return replace(grid, is_certain=False)
            return replace(broken, is_certain=is_whole)
        if totals and odds and max(odds).high < totals.high in (found.high for found in all_odds):
            return replace(grid, is_certain=False)
        if not odds and cell_values.covers_totals(sorted(set(all_odds)), die):
            return replace(broken, is_certain=False)
    starts_a_sequence = (
        len(odds) > 1 and odds[0].low <= 1 and cell_values.are_consecutive(odds[0], odds[1])
    )
    if odds and (totals or starts_a_sequence or 2 * len(odds) > len(grid.lines) - len(grid.top)):
        return grid
    grid = _cut(sheet, "end")
    return grid if len(grid.odds(1)) == len(grid.lines) - len(grid.top) > 1 else None


def _try_cut_at_every_number(sheet: Spreadsheet) -> CellGrid | None:
    """Return the text cut at every number, unless that would make far too many lines."""
    with suppress(Refusal):
        return _cut(sheet, "numbers")
    return None


def _cut(sheet: Spreadsheet, separator: str) -> CellGrid:
    match separator:
        case "none":
            lines = sheet.whole_lines()
        case "start":
            lines = numbered_lines.cut_at_first_numbers(sheet)
        case "numbers":
            lines = numbered_lines.cut_at_every_number(sheet)
        case "end":
            lines = numbered_lines.cut_at_last_numbers(sheet)
        case _:
            lines = _equalize_widths(_transpose_if_horizontal(sheet.lines(separator)))
    return CellGrid(separator, lines)


def _transpose_if_horizontal(lines: list[SpreadsheetLine]) -> list[SpreadsheetLine]:
    """Turn a table that is printed across: a line of numbers, above a line of results."""
    lines = [line for line in lines if not _RULING.fullmatch("".join(line.cells))]
    if len(lines) != 2:
        return lines
    numbers, results = (line.filled for line in lines)
    if len(numbers) < 3 or not all(map(cell_values.read_odds, numbers[1:])):
        return lines
    if any(map(cell_values.is_numeric, results)):
        return lines
    columns = zip_longest(lines[0].cells, lines[1].cells, fillvalue="")
    return [
        SpreadsheetLine(number, [*column])
        for number, column in enumerate(columns, 1)
        if any(column)
    ]


def _equalize_widths(lines: Sequence[SpreadsheetLine]) -> list[SpreadsheetLine]:
    """Make all lines as wide, without empty columns. The last column takes in any too many."""
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell})
    *kept, last = used[:_MAX_COLUMNS] or [0]
    return [
        SpreadsheetLine(
            number,
            [*(row[at] if at < len(row) else "" for at in kept), " ".join(row[last:]).strip()],
        )
        for number, row in lines
    ]
