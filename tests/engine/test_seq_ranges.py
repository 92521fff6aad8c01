"""Tests that `SeqRanges` behave as the sets that they stand for."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tabard.engine import seq_ranges

PAIRS = st.lists(st.tuples(st.integers(1, 20), st.integers(0, 6)).map(lambda p: (p[0], sum(p))))


def members(edges):
    return {seq for seq in range(30) if seq_ranges.contains(edges, seq)}


@settings(derandomize=True, deadline=None)
@given(PAIRS, PAIRS, st.integers(0, 25), st.integers(0, 25))
def test_seq_ranges_behave_as_the_sets_that_they_stand_for(these, those, first, last):
    left, right = seq_ranges.from_ranges(these), seq_ranges.from_ranges(those)
    a, b = ({n for low, high in pairs for n in range(low, high + 1)} for pairs in (these, those))
    assert members(left) == a
    assert members(seq_ranges.symmetric_difference([left, right])) == a ^ b
    assert members(seq_ranges.clip(left, first, last)) == a & set(range(first, last + 1))
    assert seq_ranges.overlaps(left, right) == bool(a & b)
    assert seq_ranges.from_ranges(seq_ranges.to_ranges(left)) == left == tuple(sorted(set(left)))
