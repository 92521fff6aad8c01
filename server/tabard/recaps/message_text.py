"""Formats a chat message as styled spans of plain text, which each format escapes its own way."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple

from tabard.locales import catalogue, core_words
from tabard.rules.phrase_formatting import format_number, format_phrase
from tabard.rules.system import System
from tabard_protocol.cards import Card, CardLine, Figure, Tone
from tabard_protocol.model import Language
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.records import MessageView
from tabard_protocol.rolls import Roll, Term

SpanStyle = Literal["plain", "strong", "emote", "quiet", "die", "dropped", "total"]

_MAX_DICE_SHOWN = 30
_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Controls drive terminals, and overrides of the writing direction disguise what follows.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class TextSpan(NamedTuple):
    """A run of text in one style."""

    text: str
    style: SpanStyle = "plain"


TextSpans = tuple[TextSpan, ...]
_SPACE = TextSpan(" ")


class StyledLine(NamedTuple):
    """A line of a message or a card, with the figures that follow it."""

    spans: TextSpans
    tone: Tone = "plain"
    figures: tuple[TextSpans, ...] = ()
    apart: bool = False
    """Whether a gap is left above it."""

    @classmethod
    def of(cls, text: str, style: SpanStyle = "plain") -> "StyledLine":
        """Make a line that is all in one style."""
        return cls((TextSpan(text, style),))


def sanitize_text(text: str) -> str:
    """Normalise line breaks, and replace the characters that could disguise the text."""
    return _UNPRINTABLE.sub("\ufffd", _BREAKS.sub("\n", text).replace("\t", " "))


class MessageFormatter:
    """Puts messages, phrases and dates into one language, for recaps and the printed log."""

    def __init__(self, system: System, language: Language, zone: tzinfo | None = None) -> None:
        """Take times in `zone`, or else in this machine's."""
        self._language = language
        self._zone = zone
        self._words = {**system.all_words, **core_words("recaps")}

    def format_text(self, text: Text) -> str:
        return sanitize_text(format_phrase(self._words, text, self._language))

    def label(self, key: str, /, **values: object) -> str:
        """Format the catalogue's template `recap.<key>`."""
        return self.format_text(Phrase.model_validate({"key": f"recap.{key}", "values": values}))

    def format_sentence(self, text: Text) -> str:
        """Format a phrase with a capital, since it may begin with a word such as "someone"."""
        said = self.format_text(text)
        return said if isinstance(text, str) else said[:1].upper() + said[1:]

    def local_time(self, time: int) -> datetime:
        return datetime.fromtimestamp(time / 1000, self._zone)

    def format_date(self, time: int) -> str:
        at = self.local_time(time)
        day = self.label("first_day") if at.day == 1 else at.day
        month = catalogue(self._language).grammar.months[at.month - 1]
        return self.label("date", day=day, month=month, year=at.year)

    def notes(self, message: MessageView) -> Iterator[str]:
        """Yield the labels that say who else could read a message, and how it is meant."""
        if message.mode == "whisper":
            gm = [self.label("gm")] if message.to_gm else []
            yield self.label("mode.whisper", names=(*gm, *message.to))
        elif message.mode != "public":
            yield self.label("mode.card" if message.card else f"mode.{message.mode}")
        if message.voice == "ooc":
            yield self.label("ooc")

    def lines(self, message: MessageView) -> list[StyledLine]:
        """Lay a message out. A card's lines begin with its title."""
        if message.erased:
            return [StyledLine.of(self.label("erased"), "quiet")]
        if message.card:
            return list(self._card(message.card))
        spans = self._roll(message.roll) if message.roll else self._chat_text(message)
        return [StyledLine(tuple(spans))]

    def _chat_text(self, message: MessageView) -> Iterator[TextSpan]:
        style: SpanStyle = "emote" if message.voice == "emote" else "plain"
        rest = message.text
        for inline in message.inline:
            before, _, rest = rest.partition(inline.source)
            yield TextSpan(sanitize_text(before), style)
            yield from (TextSpan("("), *self._roll(inline.roll), TextSpan(")"))
        yield TextSpan(sanitize_text(rest), style)

    def _roll(self, roll: Roll) -> Iterator[TextSpan]:
        if roll.comment:
            yield from (TextSpan(sanitize_text(roll.comment)), TextSpan(" · "))
        yield from (TextSpan(sanitize_text(roll.formula), "quiet"), TextSpan(" → "))
        yield from self._terms(roll)
        yield from (TextSpan(" = "), TextSpan(self._number(roll.total), "total"))
        # The total has a name only when one term, or one pool, is the whole roll.
        whole = len(roll.terms) == 1 or roll.terms[0].text == "{"
        if whole and (tally := roll.terms[-1].tally):
            yield TextSpan(f" {self.label(tally, count=roll.total)}")

    def _terms(self, roll: Roll) -> Iterator[TextSpan]:
        spans = [span for term in roll.terms for span in self._term(term)]
        for index, span in enumerate(spans):
            yield from (_SPACE, span) if index else (span,)

    def _term(self, term: Term) -> Iterator[TextSpan]:
        if len(term.faces) > _MAX_DICE_SHOWN:
            yield TextSpan(
                self.label("dice", count=len(term.faces)), "die" if term.kept else "dropped"
            )
        elif term.faces:
            yield from (self._die(term, index) for index in range(len(term.faces)))
        elif term.kind == "number":
            yield TextSpan(self._number(term.value or 0))
        else:
            yield TextSpan(sanitize_text(_SIGNS.get(term.text, term.text)))
        if reason := (term.label or (term.text[1:] if term.text.startswith("@") else "")).strip():
            yield TextSpan(sanitize_text(reason), "quiet")

    def _die(self, term: Term, index: int) -> TextSpan:
        value = term.values[index]
        face = {-1: "−", 1: "+"}.get(value, str(value)) if term.sides == "fate" else str(value)
        if term.sides == "coin":
            face = self.label("heads" if value else "tails")
        if index in term.dropped or not term.kept:
            return TextSpan(face, "dropped")
        marks = {"!": term.exploded, "✓": term.successes, "✗": term.failures}
        return TextSpan(face + "".join(mark for mark, at in marks.items() if index in at), "die")

    def _card(self, card: Card) -> Iterator[StyledLine]:
        yield StyledLine.of(self.format_sentence(card.title), "strong")
        for line in card.lines:
            if self._is_blank(line):
                continue
            text = TextSpan(
                self.format_sentence(line.text), "strong" if line.tone == "heading" else "plain"
            )
            figures = tuple(tuple(self._figure(figure)) for figure in line.figures)
            yield StyledLine((text,), line.tone, figures, line.apart)
        charted = card.chart.series if card.chart else ()
        known = [series for series in charted if any(point is not None for point in series.points)]
        if card.chart and known:
            yield StyledLine(
                (TextSpan(self.format_sentence(card.chart.title), "strong"),), "heading", apart=True
            )
            for series in known:
                points = " → ".join(map(self._number, series.points))
                yield StyledLine.of(self.label("series", name=series.label, points=points))

    def _is_blank(self, line: CardLine) -> bool:
        """Return whether a card's line would be nothing but question marks."""
        known = any(figure.value is not None for figure in line.figures)
        said = self.format_text(line.text)
        unknown = bool(line.figures) or "?" in said
        return unknown and not known and not any(map(str.isalnum, said))

    def _figure(self, figure: Figure) -> Iterator[TextSpan]:
        roll, value = figure.roll, self._number(figure.value, signed=figure.signed)
        if label := self.format_text(figure.label):
            yield from (TextSpan(label, "quiet"), _SPACE)
        if roll:
            yield from self._terms(roll)
        if not (roll and len(roll.terms) == 1 and roll.terms[0].values == (figure.value,)):
            yield from (TextSpan(" = " if roll else ""), TextSpan(value, "strong"))
        if figure.overridden:
            yield from (_SPACE, TextSpan(self.label("overridden"), "quiet"))

    def _number(self, value: float | None, *, signed: bool = False) -> str:
        if value is None:
            return "?"
        return ("−" if value < 0 else "+" * signed) + format_number(abs(value), self._language)
