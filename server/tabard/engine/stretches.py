"""Sets of entries, held as the seqs at which they begin and cease: a rewind's may be millions."""

from bisect import bisect_right
from collections.abc import Iterable

Stretches = tuple[int, ...]
"""Rising. Each pair is the first seq of a stretch and the first one after it."""


def span(first: int, last: int) -> Stretches:
    return (first, last + 1) if first <= last else ()


def spans(stretches: Stretches) -> list[tuple[int, int]]:
    """The first and last seq of each."""
    pairs = zip(stretches[::2], stretches[1::2], strict=True)
    return [(first, end - 1) for first, end in pairs]


def holds(stretches: Stretches, seq: int) -> bool:
    return bisect_right(stretches, seq) % 2 == 1


def toggled(sets: Iterable[Stretches]) -> Stretches:
    """What lies in an odd number of these sets."""
    edges: set[int] = set()
    for one in sets:
        edges.symmetric_difference_update(one)
    return tuple(sorted(edges))


def united(pairs: Iterable[tuple[int, int]]) -> Stretches:
    """From firsts and lasts that may touch or overlap."""
    edges: list[int] = []
    for first, last in sorted(pairs):
        if edges and first <= edges[-1]:
            edges[-1] = max(edges[-1], last + 1)
        else:
            edges += first, last + 1
    return tuple(edges)


def within(stretches: Stretches, first: int, last: int) -> Stretches:
    cut = ((max(a, first), min(b, last)) for a, b in spans(stretches))
    return tuple(edge for a, b in cut for edge in span(a, b))


def overlap(one: Stretches, other: Stretches) -> bool:
    return any(within(other, first, last) for first, last in spans(one))
