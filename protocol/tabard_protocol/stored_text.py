"""Annotations by which a stored field says what its text is.

Erasing a name blanks it in prose and leaves keys alone, and an undo checks references. A text field
that says nothing fails a test, since either guess could be wrong.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated


class TextKind(Enum):
    """What the strings in a field are."""

    PROSE = auto()
    """Words that a person wrote."""
    KEY = auto()
    """An id, a colour or another value that code reads."""
    FILE = auto()
    """A stored file's name. Archives and erasures find it in a field named `picture` or `sound`."""
    FORMULA = auto()
    """A dice formula, of which only the labels, references and comment are prose."""
    KEY_OR_PROSE = auto()
    """A key if it is written like one, in lower case and without spaces."""
    NAME_SET = auto()
    """Distinct names, each a key or prose, as a list or as the keys of a map."""
    FORM = auto()
    """A map whose keys are the rule system's, which says what each value is."""


@dataclass(frozen=True, slots=True)
class RefersTo:
    """Marks a record's field as the id of another record, which no undo may leave dangling."""

    collection: str


Prose = Annotated[str, TextKind.PROSE]
Key = Annotated[str, TextKind.KEY]
FileName = Annotated[str, TextKind.FILE]
KeyOrProse = Annotated[str, TextKind.KEY_OR_PROSE]
