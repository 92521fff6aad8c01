"""Reads the cells of a CSV file or of a paste, however a spreadsheet has written them."""

import csv
import io
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from tabard.formats.text_decoding import decode_text
from tabard.table.journal.roll_tables import MAX_ROWS
from tabard_protocol.refusals import Refusal

_MAX_LINES = 5 * MAX_ROWS
"""Headings and rulings are lines too."""
_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'\s*"?sep=(.)"?[;,\t]*(?=\n)', re.IGNORECASE)
_LINE_END = re.compile(r"(?<!\r)\r+\n|\r")
"""Without the look behind, a long run of returns would be scanned from each of them."""
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_AS_TEXT = re.compile(r"""="(.*)"|'([-\d].*)""")
"""How people keep a spreadsheet from taking 1-3 for a date."""
_INVISIBLE_CHARACTERS = dict.fromkeys(map(ord, "\ufeff\u200b\x00\x1a"))


class SpreadsheetLine(NamedTuple):
    """The cells of one line, and its number in the text, from 1."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @property
    def text(self) -> str:
        return " ".join(self.filled)


class Spreadsheet(NamedTuple):
    """The text of a file or a paste, not yet cut into cells."""

    text: str
    delimiters: str
    """The delimiters that the text may use, the likeliest first."""

    def lines(self, delimiter: str) -> list[SpreadsheetLine]:
        """Cut the text at a delimiter, leaving out the empty lines."""
        source = io.StringIO(f"{self.text}\n\n")
        # Markdown writes a bar within a cell as "\|".
        escape = "\\" if delimiter == "|" and "\\|" in self.text else None
        reader = csv.reader(source, delimiter=delimiter, escapechar=escape, skipinitialspace=True)
        found, number, last = list[SpreadsheetLine](), 1, self.text.count("\n") + 1
        try:
            for cells in reader:
                # Only a cell that is still open takes in the blank line added above.
                if cells and reader.line_num > last:
                    raise Refusal("csv_quote", line=number)
                if any(cells := [_clean_cell(cell) for cell in cells]):
                    found.append(SpreadsheetLine(number, cells))
                if len(found) > _MAX_LINES:
                    raise Refusal("table_too_long", limit=MAX_ROWS)
                number = reader.line_num + 1
        except csv.Error:
            raise Refusal("csv_quote", line=number) from None
        return found

    def whole_lines(self) -> list[SpreadsheetLine]:
        """Return each line that is not empty as a single cell."""
        typed = [line.strip() for line in self.text.split("\n")]
        # A line of dialogue may begin with a quotation mark, and is no quoted cell for that.
        if not any('"' in line[1:-1].replace('""', "") for line in typed if line.startswith('"')):
            with suppress(Refusal):
                return [
                    SpreadsheetLine(number, [" ".join(cells)])
                    for number, cells in self.lines("\x1f")
                ]
        if sum(map(bool, typed)) > _MAX_LINES:
            raise Refusal("table_too_long", limit=MAX_ROWS)
        return [SpreadsheetLine(number, [line]) for number, line in enumerate(typed, 1) if line]


def read_spreadsheet(data: bytes) -> Spreadsheet:
    if (text := decode_text(data)) is None:
        raise Refusal("csv_not_text")
    text = unicodedata.normalize("NFC", _LINE_END.sub("\n", text)).translate(_INVISIBLE_CHARACTERS)
    text = _FENCE.sub("", text)
    if declared := _DECLARED_DELIMITER.match(text):
        return Spreadsheet(text[declared.end() :], declared[1].replace('"', ","))
    return Spreadsheet(text, "".join(delimiter for delimiter in _DELIMITERS if delimiter in text))


def _clean_cell(text: str) -> str:
    found = _AS_TEXT.fullmatch(text := text.strip())
    return found[1] or found[2] or "" if found else text
