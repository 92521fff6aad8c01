"""The flat list of terms from which a client draws a roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tabard.dice.results import Result
from tabard.dice.syntax import Modifier, Span, SpecialDie
from tabard_protocol.rolls import Term

_TALLIES = {"cs": "successes", "cf": "failures", "ms": "margin", "even": None, "odd": None}


@dataclass(frozen=True)
class Insert:
    """A count, a number of sides or a target that rolled dice of its own."""

    span: Span
    terms: list[Term]


def symbol(text: str) -> Term:
    return Term(kind="symbol", text=text)


def dice_term(value: float, sides: int | SpecialDie, results: Sequence[Result]) -> Term:
    def where(test: Callable[[Result], object]) -> tuple[int, ...]:
        return tuple(place for place, result in enumerate(results) if test(result))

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
        failures=where(lambda result: result.failure and not result.success),
    )


def tallied(term: Term, chain: Sequence[Modifier]) -> Term:
    names = [modifier.name for modifier in chain if modifier.name in _TALLIES]
    if not names:
        return term
    return term.model_copy(update={"tally": _TALLIES["ms" if "ms" in names else names[-1]]})


def dropped(term: Term) -> Term:
    return term.model_copy(update={"kept": False})


def listed(items: Sequence[list[Term]]) -> list[Term]:
    return [term for item in items for term in (symbol(","), *item)][1:]


def lay_out(head: Term, span: Span, inserts: Sequence[Insert]) -> list[Term]:
    """Cut the text of `span` around its inserts. `head` takes the first piece that is left."""
    terms: list[Term] = []
    blank = head
    position = span.start
    for insert in (*inserts, Insert(Span(span.source, span.end, span.end), [])):
        if text := span.source[position : insert.span.start].strip():
            terms.append(blank.model_copy(update={"text": text}))
            blank = symbol("")
        terms += insert.terms
        position = insert.span.end
    return terms
