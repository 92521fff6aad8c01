"""Formats phrases as text, for what the server writes itself: refusals, recaps and the log."""

import re
from collections.abc import Mapping

from tabard.locales import Words, catalogue, translate
from tabard.table.text_folding import fold_text
from tabard_protocol.model import Language
from tabard_protocol.phrases import Text
from tabard_protocol.refusals import Value

PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}")
_MINUS = re.compile(r"−(?=\{(\w+)\})")
_WORD_BEFORE_VALUE = re.compile(r"\b(\w+) (?=\{(\w+)\})")


def format_phrase(words: Words, text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    values: dict[str, Value] = {}
    for name, value in text.values.items():
        if isinstance(value, tuple):
            items = [format_phrase(words, item, language) for item in value]
            values[name] = _format_list(items, language)
        elif value is None or isinstance(value, int | float):
            values[name] = "?" if value is None else value
        else:
            values[name] = format_phrase(words, value, language)
    return fill_template(translate(words.get(text.key, ("…",)), language), values, language)


def fill_template(template: str, values: Mapping[str, Value], language: Language) -> str:
    """Replace each `{name}` by its value, and each `{count|one|many}` by the word that agrees."""
    grammar = catalogue(language).grammar

    def value_of(found: re.Match[str]) -> str:
        value = values.get(found[1], "")
        if found[2] is None:
            return value if isinstance(value, str) else format_number(value, language)
        return found[2] if not isinstance(value, str) and grammar.is_singular(value) else found[3]

    def elided(found: re.Match[str]) -> str:
        short = grammar.elisions.get(found[1])
        if short and fold_text(str(values.get(found[2], "")))[:1] in tuple("aeiou"):
            return short
        return found[0]

    if grammar.no_break_spaces:
        template = grammar.no_break_spaces.sub("\u00a0", template)
    if grammar.elisions:
        template = _WORD_BEFORE_VALUE.sub(elided, template)
    # A loss of nothing is "0", not "−0".
    template = _MINUS.sub(lambda found: "" if values.get(found[1]) == 0 else found[0], template)
    return PLACEHOLDER.sub(value_of, template)


def format_number(value: float, language: Language) -> str:
    rounded = round(value, 3)
    text = str(int(rounded) if rounded % 1 == 0 else rounded)
    return text.replace(".", catalogue(language).grammar.decimal_separator)


def _format_list(items: list[str], language: Language) -> str:
    if len(items) < 2:
        return "".join(items)
    grammar = catalogue(language).grammar
    return grammar.list_separator.join(items[:-1]) + grammar.last_list_separator + items[-1]
