"""Cuts each line of a table from a book or a web page into its number and its result."""

import re
from itertools import takewhile, zip_longest

from tabard.formats.roll_tables import cell_values
from tabard.formats.spreadsheets import Spreadsheet, SpreadsheetLine

_MAX_TITLE_LENGTH = 200
_ODDS = (
    r"(?:[≤≥] ?|[<>]= ?)?[-−]?\d{1,9}"
    r"(?: ?(?:[-‐‑‒–—―−]|to|à) ?\d{1,9}|(?:(?:, | or | ou )\d{1,9}){1,9})?"
    r"(?:\+| \+(?! ?\d)| ?%| or more| or less| ou plus| ou moins| et plus| et moins)?"
)
_AFTER_ODDS = r"(?: ?[.:)\]…]|\*\*){1,60}(?!\d)| [-–—](?=\s)|(?=\s|$|[A-ZÀ-Ý][^\W\d])"
_LEADING = re.compile(
    rf"((?:{cell_values.NUMBER_PREFIX})?{_ODDS}(?:{_AFTER_ODDS})|On an? {_ODDS},)\s*(.*)"
)
_SPACED_DASH = re.compile(r"(\d{1,9}(?: [-–—](?= \d)|(?= [-‐‑‒–—―−]\d))) (.*)")
"""Both "1 - 10 coins" and "1 -2 to hit" begin as a range does."""
_TRAILING = re.compile(rf"(?<![^\s(.…]){_ODDS}\)?$")
_INNER = re.compile(
    rf"(?<!\S)(?={_ODDS}[.:)]? +[^\W\d_])(?<!\d [-–—à] )(?<!\d to )(?<!\d o[ru] )(?<!\d, )"
)


def cut_at_first_numbers(sheet: Spreadsheet) -> list[SpreadsheetLine]:
    return _pair_numbers_with_results(
        _split_false_ranges([_cut_leading(line) for line in sheet.whole_lines()])
    )


def cut_at_every_number(sheet: Spreadsheet) -> list[SpreadsheetLine]:
    """Start a line at each number, for columns that stand side by side and rows that run on."""
    broken = sheet._replace(text=_INNER.sub("\n", sheet.text))
    return _move_wrapped_lines([_cut_leading(line) for line in broken.whole_lines()])


def cut_at_last_numbers(sheet: Spreadsheet) -> list[SpreadsheetLine]:
    return [_cut_trailing(line) for line in sheet.whole_lines()]


def _cut_leading(line: SpreadsheetLine) -> SpreadsheetLine:
    found = _LEADING.fullmatch(" ".join(cell_values.BULLET.sub("", line.cells[0]).split()))
    return SpreadsheetLine(line.number, [found[1], found[2]] if found else ["", line.cells[0]])


def _split_false_ranges(lines: list[SpreadsheetLine]) -> list[SpreadsheetLine]:
    """Give a result its first number back, where the rows around show that it ends no range."""
    top = takewhile(lambda line: not line.cells[0], lines)
    totals = cell_values.die_totals(" ".join(line.cells[1] for line in top)[-_MAX_TITLE_LENGTH:])
    starts = {
        at: int(digits[0])
        for at, line in enumerate(lines)
        if (digits := re.search(r"\d+", line.cells[0]))
    }
    recut, is_dashed_list = list(lines), not totals and len(starts) > 1
    for (at, start), following in zip_longest(starts.items(), list(starts.values())[1:]):
        if found := _SPACED_DASH.fullmatch(" ".join(lines[at].cells).strip()):
            span = cell_values.read_odds(lines[at].cells[0])
            is_last_total = is_dashed_list or bool(totals and start == totals.high)
            stands_alone = is_last_total if following is None else following == start + 1
            is_sign = found[1].isdigit()
            if is_sign or stands_alone or not span or span.high == start:
                recut[at] = SpreadsheetLine(lines[at].number, [found[1], found[2]])
        is_dashed_list &= recut[at].cells[0].endswith(("-", "–", "—"))
    return recut


def _move_wrapped_lines(lines: list[SpreadsheetLine]) -> list[SpreadsheetLine]:
    """Move a wrapped line to the left column, if only that one's sentence is unfinished."""
    moved: list[list[str]] = []
    for line in lines:
        place = len(moved)
        if not line.cells[0] and place > 1:
            left, right = (cell_values.read_odds(number) for number, _ in moved[-2:])
            is_apart = (
                left and right and left < right and not cell_values.are_consecutive(left, right)
            )
            are_finished = [cell_values.ends_a_sentence(text) for _, text in moved[-2:]]
            place -= bool(is_apart and are_finished == [False, True])
        moved.insert(place, line.cells)
    return [SpreadsheetLine(line.number, row) for line, row in zip(lines, moved, strict=True)]


def _cut_trailing(line: SpreadsheetLine) -> SpreadsheetLine:
    text = line.cells[0]
    if not (found := _TRAILING.search(text)):
        return SpreadsheetLine(line.number, [text, ""])
    result = text[: found.start()].rstrip(" \t(.…:-–—")
    return SpreadsheetLine(line.number, [result, found[0].removesuffix(")")])


def _pair_numbers_with_results(lines: list[SpreadsheetLine]) -> list[SpreadsheetLine]:
    """Pair a whole column of numbers with the column of results after it, as PDFs give them."""
    top = list(takewhile(lambda line: not line.cells[0], lines))
    numbers = list(takewhile(lambda line: not line.cells[1], lines[len(top) :]))
    results = lines[len(top) + len(numbers) :]
    if top and len(results) == len(numbers) + 1 > 2 and cell_values.DIE.fullmatch(top[-1].cells[1]):
        top.append(results.pop(0))
    if len(results) != len(numbers) or len(numbers) < 2:
        return lines
    pairs = zip(numbers, results, strict=True)
    return top + [
        SpreadsheetLine(result.number, [number.cells[0], " ".join(result.cells).strip()])
        for number, result in pairs
    ]
