"""Searches the names and messages that a reader was shown, in every language."""

from collections.abc import Iterable, Iterator

from tabard.rules.phrase_formatting import format_phrase
from tabard.rules.system import System
from tabard.table.text_folding import fold_text
from tabard_protocol.model import LANGUAGES
from tabard_protocol.records import MessageView


class TextSearch:
    """A search for entries that hold all of some words. It is falsy if it has no words."""

    def __init__(self, system: System, text: str) -> None:
        self._system = system
        self._words = fold_text(text).split()

    def __bool__(self) -> bool:
        return bool(self._words)

    def matches(self, names: Iterable[str], messages: Iterable[MessageView]) -> bool:
        texts = (*names, *(text for message in messages for text in self._texts(message)))
        whole = fold_text("\n".join(texts))
        return all(word in whole for word in self._words)

    def _texts(self, message: MessageView) -> Iterator[str]:
        yield message.speaker or ""
        if card := message.card:
            for text in (card.title, *(line.text for line in card.lines)):
                yield from (
                    format_phrase(self._system.all_words, text, language) for language in LANGUAGES
                )
        else:
            yield from (message.author, message.text)
        if roll := message.roll:
            yield from (roll.formula, roll.comment)
