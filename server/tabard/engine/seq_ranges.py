"""Sets of entry numbers, stored as ranges because a rewind may cover millions."""

from bisect import bisect_right
from collections.abc import Iterable

SeqRanges = tuple[int, ...]
"""Seqs in rising order. Each pair is the first seq of a range and the first one after it."""


def from_range(first: int, last: int) -> SeqRanges:
    return (first, last + 1) if first <= last else ()


def to_ranges(ranges: SeqRanges) -> list[tuple[int, int]]:
    """List the first and last seq of each range."""
    pairs = zip(ranges[::2], ranges[1::2], strict=True)
    return [(first, end - 1) for first, end in pairs]


def contains(ranges: SeqRanges, seq: int) -> bool:
    return bisect_right(ranges, seq) % 2 == 1


def symmetric_difference(sets: Iterable[SeqRanges]) -> SeqRanges:
    """Return the seqs that lie in an odd number of these sets."""
    edges: set[int] = set()
    for ranges in sets:
        edges.symmetric_difference_update(ranges)
    return tuple(sorted(edges))


def from_ranges(pairs: Iterable[tuple[int, int]]) -> SeqRanges:
    """Build a set from pairs of a first and a last seq, which may touch or overlap."""
    edges: list[int] = []
    for first, last in sorted(pairs):
        if edges and first <= edges[-1]:
            edges[-1] = max(edges[-1], last + 1)
        else:
            edges += first, last + 1
    return tuple(edges)


def clip(ranges: SeqRanges, first: int, last: int) -> SeqRanges:
    """Keep only the seqs from `first` to `last`."""
    cut = ((max(a, first), min(b, last)) for a, b in to_ranges(ranges))
    return tuple(edge for a, b in cut for edge in from_range(a, b))


def overlaps(ranges: SeqRanges, other: SeqRanges) -> bool:
    return any(clip(other, first, last) for first, last in to_ranges(ranges))
