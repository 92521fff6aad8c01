"""The flat list of terms from which a client draws a roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabard.dice.syntax import Span
from tabard_protocol.rolls import Term


@dataclass(frozen=True)
class Insert:
    """A count, a number of sides or a target that rolled dice of its own."""

    span: Span
    terms: list[Term]


def symbol(text: str) -> Term:
    return Term(kind="symbol", text=text)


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
