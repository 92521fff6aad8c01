"""Finds the role of each line: a row, the rest of the row above, or something to leave out."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabard.formats.roll_tables import cell_values
from tabard.formats.roll_tables.cell_splitting import CellGrid
from tabard.formats.spreadsheets import SpreadsheetLine
from tabard.table.journal.roll_table_ranges import TotalRange
from tabard.table.text_folding import fold_text
from tabard_protocol.journal import ColumnRole, LineRole

_TOTAL = re.compile(r"total|sum|somme")
_DASH = re.compile(r"[-–—]")
_MAX_TITLES = 5


class RoleGuess(NamedTuple):
    """A line's likeliest role."""

    role: LineRole
    is_certain: bool = True
    """If false, `role` is only what to propose when asking."""


_RoleGuesses = dict[int, RoleGuess]
"""Guesses by line number."""


def line_roles(
    grid: CellGrid, columns: Sequence[ColumnRole | None], given: Mapping[int, LineRole]
) -> list[RoleGuess]:
    odds = [at for at, role in enumerate(columns) if role not in ("text", "skip")]
    if odds and grid.number_columns:
        is_ranged = any(role in ("range", "min", "max") for role in columns)
        found = _classify_top_lines(grid, odds) | _classify_body_lines(
            grid, odds, given, is_ranged=is_ranged
        )
    elif grid.number_columns and not grid.is_cut_at_numbers:
        found = _classify_top_lines(grid, grid.number_columns)
    else:
        found = _classify_plain_list(grid)
    found |= {number: RoleGuess(role) for number, role in given.items()}
    return [found.get(line.number, RoleGuess("row")) for line in grid.lines]


def _classify_top_lines(grid: CellGrid, columns: Sequence[int]) -> _RoleGuesses:
    """Classify the header and the titles above it.

    Without a header, a title may be a row with no number.
    """
    header, odds = grid.header, grid.odds(columns[0])
    if not header:
        nothing_is_missing = cell_values.is_sequence(odds) and bool(odds) and odds[0].low <= 1
        return {line.number: RoleGuess("skip", nothing_is_missing) for line in grid.top}
    titles = [line for line in grid.top if line.number <= header.number]
    below = grid.top[len(titles) :]
    # A page may give each heading a line of its own.
    if grid.is_cut_at_numbers and cell_values.is_column_name(header.text):
        titles, below = titles + below[:1], below[1:]
    doubts = {line.number: RoleGuess("skip", False) for line in below if grid.is_cut_at_numbers}
    return {line.number: RoleGuess("skip") for line in titles} | doubts


def _classify_body_lines(
    grid: CellGrid, columns: Sequence[int], given: Mapping[int, LineRole], *, is_ranged: bool
) -> _RoleGuesses:
    body = [line for line in grid.lines[len(grid.top) :] if given.get(line.number) != "skip"]
    found = {
        line.number: RoleGuess("skip") for line in body if _is_skipped_line(grid, line, columns)
    }
    if body and _is_total(body, columns[0]):
        found[body[-1].number] = RoleGuess("skip")
    body = [line for line in body if line.number not in found]
    odds = {
        line.number: first
        for line in body
        if given.get(line.number) != "join"
        if (
            first := next(
                filter(None, (cell_values.read_odds(line.cells[at]) for at in columns)), None
            )
        )
    }
    if grid.is_cut_at_numbers and is_ranged:
        found |= _classify_out_of_sequence(grid, columns[0], odds)
    rows = [number for number in odds if found.get(number, RoleGuess("row")).role == "row"]
    last_row = max(rows, default=0)
    # In a spreadsheet, a line with no number is a row that lacks one, unless none is missing.
    wraps = grid.is_cut_at_numbers or (
        is_ranged and cell_values.is_sequence([odds[n] for n in rows])
    )
    for place, line in enumerate(body):
        is_alone = len(line.filled) == 1
        if line.number in odds:
            is_wrapped = place + 1 < len(body) and body[place + 1].number not in odds
            if is_alone and not is_wrapped:
                found[line.number] = RoleGuess("skip", False)
        elif any(cell_values.is_numeric(line.cells[at]) for at in columns):
            continue
        elif wraps and place and (is_alone or not any(line.cells[at] for at in columns)):
            is_last = line.number > last_row
            is_certain = _is_wrapped(body[place - 1], line, is_last=is_last)
            found[line.number] = RoleGuess("join", is_certain and not grid.is_side_by_side)
        elif is_alone and line.number > last_row:
            found[line.number] = RoleGuess("skip", False)
    return found


def _is_skipped_line(grid: CellGrid, line: SpreadsheetLine, columns: Sequence[int]) -> bool:
    """Return whether a line repeats the header, or is a result that this die never gives."""
    is_header = grid.header is not None and line.cells == grid.header.cells
    return is_header or all(_DASH.fullmatch(line.cells[at]) for at in columns)


def _is_total(body: Sequence[SpreadsheetLine], column: int) -> bool:
    if not any(_TOTAL.fullmatch(fold_text(cell)) for cell in body[-1].cells):
        return False
    odds = (cell_values.read_odds(line.cells[column]) for line in body)
    *weights, last = (found.low if found else 0 for found in odds)
    return bool(weights) and last in (0, sum(weights))


def _classify_out_of_sequence(
    grid: CellGrid, column: int, odds: Mapping[int, TotalRange]
) -> _RoleGuesses:
    """Classify the lines whose number may be a page's, or the end of a sentence."""
    if cell_values.is_sequence(sorted(odds.values())):
        return {}
    rows: dict[int, TotalRange] = {}
    for number, found in odds.items():
        if not rows or cell_values.are_consecutive(rows[next(reversed(rows))], found):
            rows[number] = found
    texts = {line.number: line.cells[1 - column] for line in grid.lines}
    is_whole = cell_values.covers_totals(
        list(rows.values()), cell_values.die_totals(grid.heading(column))
    )
    are_sentences = not any(texts[number][:1].islower() for number in rows)
    row_of, last_row = {found: number for number, found in rows.items()}, max(rows)
    guesses: _RoleGuesses = {}
    for number in odds.keys() - rows.keys():
        if is_whole and are_sentences and texts[number][:1].islower():
            guesses[number] = RoleGuess("join")
            continue
        twin = row_of.get(odds[number])
        is_row = not twin and number > last_row and not is_whole
        guesses[number] = RoleGuess("row" if is_row else "join", False)
        if twin and twin < number and texts[twin][:1].islower():
            guesses[twin], guesses[number] = RoleGuess("join", False), RoleGuess("row", False)
    return guesses


def _is_wrapped(above: SpreadsheetLine, line: SpreadsheetLine, *, is_last: bool) -> bool:
    """Return whether it surely continues the line above, and is no running title or footnote."""
    text, before = line.text, above.text
    if cell_values.is_numeric(before):
        return True
    ends_the_sentence = cell_values.ends_a_sentence(text) and not text.isupper() and not is_last
    return not cell_values.ends_a_sentence(before) and (text[:1].islower() or ends_the_sentence)


def _classify_plain_list(grid: CellGrid) -> _RoleGuesses:
    """Take each line of an unnumbered list for a row, unless bullets or capitals say otherwise."""
    lines, found = grid.lines, _classify_list_header(grid)
    body = [line for line in lines if line.number not in found]
    bulleted = [line.number for line in body if cell_values.BULLET.match(line.text)]
    if len(bulleted) > 1:
        for line in body:
            if line.number < bulleted[0]:
                found[line.number] = RoleGuess("skip", False)
            elif not cell_values.BULLET.match(line.text):
                found[line.number] = RoleGuess("join", line.text[:1].islower())
    elif grid.width == 1 and body and body[0].text[:1].isupper():
        wrapped = (line for line in body if line.text[:1].islower())
        found |= {line.number: RoleGuess("join", False) for line in wrapped}
    return found


def _classify_list_header(grid: CellGrid) -> _RoleGuesses:
    first, *others = grid.lines
    for place, line in enumerate(grid.lines[:-1][:_MAX_TITLES], 1):
        if cell_values.is_result_name(line.cells[0]):
            return {title.number: RoleGuess("skip") for title in grid.lines[:place]}
    if not others:
        return {}
    totals = cell_values.die_totals(first.text) if cell_values.DIE.match(first.text) else None
    if totals and not any(cell_values.DIE.match(line.text) for line in others):
        return {first.number: RoleGuess("skip", totals == (1, len(others)))}
    # Nothing tells a header of several columns from a first row.
    is_wide = grid.width > 1 and not grid.is_cut_at_numbers
    return {first.number: RoleGuess("row", False)} if is_wide else {}
