"""Builds the flat list of terms from which a client draws a roll."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabard.dice.modifier_effects import DieResult
from tabard.dice.syntax import DiceModifier, SourceSpan, SpecialDie
from tabard_protocol.rolls import Term

_TALLY_BY_MODIFIER = {
    "cs": "successes",
    "cf": "failures",
    "ms": "margin",
    "even": None,
    "odd": None,
}


class NestedRoll(NamedTuple):
    """A count, a number of sides or a target that rolled dice of its own."""

    span: SourceSpan
    terms: list[Term]


def symbol_term(text: str) -> Term:
    return Term(kind="symbol", text=text)


def dice_term(value: float, sides: int | SpecialDie, results: Sequence[DieResult]) -> Term:
    def where(test: Callable[[DieResult], object]) -> tuple[int, ...]:
        return tuple(index for index, result in enumerate(results) if test(result))

    return Term(
        kind="dice",
        text="",
        value=value,
        sides=sides,
        faces=tuple(int(result.face) for result in results),
        values=tuple(int(result.value) for result in results),
        dropped=where(lambda result: not result.kept),
        rerolled=where(lambda result: result.rerolled),
        exploded=where(lambda result: result.exploded),
        successes=where(lambda result: result.success),
        failures=where(lambda result: result.failure),
    )


def with_tally(term: Term, chain: Sequence[DiceModifier]) -> Term:
    names = [modifier.name for modifier in chain if modifier.name in _TALLY_BY_MODIFIER]
    if not names:
        return term
    return term.model_copy(
        update={"tally": _TALLY_BY_MODIFIER["ms" if "ms" in names else names[-1]]}
    )


def as_dropped(term: Term) -> Term:
    return term.model_copy(update={"kept": False})


def join_with_commas(items: Sequence[list[Term]]) -> list[Term]:
    return [term for item in items for term in (symbol_term(","), *item)][1:]


def split_around_nested_rolls(
    head: Term, span: SourceSpan, nested: Sequence[NestedRoll]
) -> list[Term]:
    """Cut the text of `span` around its nested rolls. `head` takes the first text that is left."""
    terms: list[Term] = []
    blank = head
    position = span.start
    for roll in (*nested, NestedRoll(SourceSpan(span.source, span.end, span.end), [])):
        if text := span.source[position : roll.span.start].strip():
            terms.append(blank.model_copy(update={"text": text}))
            blank = symbol_term("")
        terms += roll.terms
        position = roll.span.end
    return terms
