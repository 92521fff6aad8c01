"""Sets of entries, held as the seqs at which they begin and cease: a rewind's may be millions."""

from bisect import bisect_right
from collections.abc import Iterable

SeqRanges = tuple[int, ...]
"""Rising. Each pair is the first seq of a stretch and the first one after it."""


def from_range(first: int, last: int) -> SeqRanges:
    return (first, last + 1) if first <= last else ()


def to_ranges(stretches: SeqRanges) -> list[tuple[int, int]]:
    """The first and last seq of each."""
    pairs = zip(stretches[::2], stretches[1::2], strict=True)
    return [(first, end - 1) for first, end in pairs]


def contains(stretches: SeqRanges, seq: int) -> bool:
    return bisect_right(stretches, seq) % 2 == 1


def symmetric_difference(sets: Iterable[SeqRanges]) -> SeqRanges:
    """What lies in an odd number of these sets."""
    edges: set[int] = set()
    for one in sets:
        edges.symmetric_difference_update(one)
    return tuple(sorted(edges))


def from_ranges(pairs: Iterable[tuple[int, int]]) -> SeqRanges:
    """From firsts and lasts that may touch or overlap."""
    edges: list[int] = []
    for first, last in sorted(pairs):
        if edges and first <= edges[-1]:
            edges[-1] = max(edges[-1], last + 1)
        else:
            edges += first, last + 1
    return tuple(edges)


def clip(stretches: SeqRanges, first: int, last: int) -> SeqRanges:
    cut = ((max(a, first), min(b, last)) for a, b in to_ranges(stretches))
    return tuple(edge for a, b in cut for edge in from_range(a, b))


def overlaps(one: SeqRanges, other: SeqRanges) -> bool:
    return any(clip(other, first, last) for first, last in to_ranges(one))
