"""Reads a roll table from a file or a paste, and asks about whatever could be read two ways.

`cell_splitting` cuts the text into cells, `column_roles` and `line_roles` give those their roles,
and `rows` builds the table. Each of the first three takes the user's word first, then what the text
states.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tabard.formats.roll_tables.cell_splitting import cut_into_grid
from tabard.formats.roll_tables.cell_values import is_column_name
from tabard.formats.roll_tables.column_roles import column_roles
from tabard.formats.roll_tables.line_roles import line_roles
from tabard.formats.roll_tables.rows import ParsedTable, build_table
from tabard.formats.spreadsheets import read_spreadsheet
from tabard.formats.text_decoding import REPLACEMENT_CHARACTER
from tabard_protocol.journal import (
    QUESTION_SENTENCES,
    ColumnRole,
    LineRole,
    QuestionCode,
    SourceLine,
    TableQuestion,
    TableReading,
)
from tabard_protocol.refusals import Refusal


@dataclass(frozen=True, slots=True)
class LayoutAnswers:
    """What the user has said of the text's layout."""

    separator: str | None = None
    columns: Sequence[ColumnRole | None] = ()
    lines: Mapping[int, LineRole] = field(default_factory=dict)
    """The role of each line, by its number."""


def read_table(data: bytes, answers: LayoutAnswers | None = None) -> TableReading:
    """Read a roll table. The reading has no rows while it has questions."""
    answers = answers or LayoutAnswers()
    grid = cut_into_grid(read_spreadsheet(data), answers.separator)
    if not grid.lines or (len(grid.lines) == 1 and any(map(is_column_name, grid.lines[0].filled))):
        raise Refusal("table_empty")
    columns = column_roles(grid, answers.columns)
    guesses = line_roles(grid, columns, answers.lines)
    lines = tuple(
        SourceLine(number=line.number, cells=tuple(line.cells), role=guess.role)
        for line, guess in zip(grid.lines, guesses, strict=True)
    )

    questions = [] if grid.is_certain else [_question("separator", 0)]
    questions += [_question("column", at) for at, role in enumerate(columns, 1) if role is None]
    for line, guess in zip(lines, guesses, strict=True):
        if line.number not in answers.lines and REPLACEMENT_CHARACTER in "".join(line.cells):
            questions.append(_question("letters", line.number))
        elif not guess.is_certain:
            questions.append(_question("line", line.number))
    roles = [role for role in columns if role]
    table = ParsedTable() if questions else build_table(grid, roles, lines)
    left_out = (line for line in lines if line.role == "skip")
    return TableReading(
        **table._asdict(),
        headings=tuple(" · ".join(filter(None, line.cells)) for line in left_out),
        separator=grid.separator,
        columns=tuple(columns),
        lines=lines,
        questions=tuple(questions),
    )


def _question(code: QuestionCode, at: int) -> TableQuestion:
    return TableQuestion(code=code, at=at, message=QUESTION_SENTENCES[code].format(at=at))
