"""The server's own translations: one TOML catalogue for each language.

To add a language, copy `en.toml` and append its code to `tabard_protocol.model.Language`.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from tabard_protocol.model import LANGUAGES, Language

DEFAULT_LANGUAGE: Language = "en"

Words = Mapping[str, tuple[str, ...]]
"""Templates by key, each in English then French. A language left out falls back on English.

`{name}` is a value, and `{count|one|many}` is the word that agrees with a value."""


class Grammar(BaseModel):
    """How a language writes plurals, numbers, lists and dates."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    singular: frozenset[int]
    """The whole numbers that take the singular."""
    singular_fractions: bool
    """Whether a fraction agrees as its whole part does: "1,5 point", but "1.5 points"."""
    decimal_separator: str
    list_separator: str
    last_list_separator: str
    no_break_spaces: re.Pattern[str] | None = None
    """Matches the spaces of a template at which a line must not break."""
    elisions: Mapping[str, str] = {}
    """What each word and its space become before a value that begins with a vowel."""
    months: tuple[str, ...]

    def is_singular(self, count: float) -> bool:
        return (abs(count) // 1 if self.singular_fractions else abs(count)) in self.singular


@dataclass(frozen=True, slots=True)
class Catalogue:
    """The grammar of one language, and its templates by section and key."""

    grammar: Grammar
    sections: Mapping[str, Mapping[str, str]]


@cache
def catalogue(language: Language) -> Catalogue:
    tables = tomllib.loads((files(__name__) / f"{language}.toml").read_text(encoding="utf-8"))
    return Catalogue(Grammar.model_validate(tables.pop("grammar")), tables)


@cache
def core_words(section: str) -> Words:
    """Gather one section of every catalogue, in the form that rule systems give their words."""
    sections = [catalogue(language).sections[section] for language in LANGUAGES]
    return {key: tuple(texts[key] for texts in sections) for key in sections[0]}


def by_language(texts: Sequence[str]) -> dict[Language, str]:
    return {language: translate(texts, language) for language in LANGUAGES}


def translate(texts: Sequence[str], language: Language) -> str:
    """Pick a language's text from texts in the order of `LANGUAGES`, or else the English one."""
    position = LANGUAGES.index(language)
    return texts[position if position < len(texts) else 0]
