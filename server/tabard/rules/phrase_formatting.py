"""Phrases put into words, for what the server writes itself: refusals, recaps and the log."""

import re
from collections.abc import Mapping

from tabard.rules.common_words import Words
from tabard.table.text_folding import fold_text
from tabard_protocol.model import Language
from tabard_protocol.phrases import Text
from tabard_protocol.refusals import Value

_PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}")
_MINUS = re.compile(r"−(?=\{(\w+)\})")
_NO_BREAK_SPACE_POSITIONS = re.compile(r" (?=[:;!?»])|(?<=«) ")
_ELIDABLE = re.compile(r"\bde (?=\{(\w+)\})")


def format_phrase(words: Words, text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    values: dict[str, Value] = {}
    for name, value in text.values.items():
        if isinstance(value, tuple):
            values[name] = _format_list(
                [format_phrase(words, one, language) for one in value], language
            )
        elif value is None or isinstance(value, int | float):
            values[name] = "?" if value is None else value
        else:
            values[name] = format_phrase(words, value, language)
    return fill_template(words.get(text.key, ("…", "…"))[language == "fr"], values, language)


def fill_template(template: str, values: Mapping[str, Value], language: Language) -> str:
    """`{name}` is a value; `{count|one|many}` is the word that agrees with one."""

    def value_of(found: re.Match[str]) -> str:
        value = values.get(found[1], "")
        if found[2] is None:
            return value if isinstance(value, str) else format_number(value, language)
        if isinstance(value, str):
            return found[3]
        single = abs(value) < 2 if language == "fr" else abs(value) == 1
        return found[2] if single else found[3]

    def elided(found: re.Match[str]) -> str:
        return "d’" if fold_text(str(values.get(found[1], "")))[:1] in tuple("aeiou") else found[0]

    if language == "fr":
        template = _ELIDABLE.sub(elided, _NO_BREAK_SPACE_POSITIONS.sub("\u00a0", template))
    # A loss of nothing is "0", not "−0".
    template = _MINUS.sub(lambda found: "" if values.get(found[1]) == 0 else found[0], template)
    return _PLACEHOLDER.sub(value_of, template)


def format_number(value: float, language: Language) -> str:
    rounded = round(value, 3)
    text = str(int(rounded) if rounded % 1 == 0 else rounded)
    return text.replace(".", ",") if language == "fr" else text


def _format_list(items: list[str], language: Language) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {'et' if language == 'fr' else 'and'} {items[-1]}"
