from hypothesis import given, settings
from hypothesis import strategies as st

from tabard.engine import seq_ranges

PAIRS = st.lists(st.tuples(st.integers(1, 20), st.integers(0, 6)).map(lambda p: (p[0], sum(p))))


def members(edges):
    return {seq for seq in range(30) if seq_ranges.contains(edges, seq)}


@settings(derandomize=True, deadline=None)
@given(PAIRS, PAIRS, st.integers(0, 25), st.integers(0, 25))
def test_stretches_behave_as_the_sets_that_they_stand_for(these, those, first, last):
    one, other = seq_ranges.from_ranges(these), seq_ranges.from_ranges(those)
    a, b = ({n for low, high in pairs for n in range(low, high + 1)} for pairs in (these, those))
    assert members(one) == a
    assert members(seq_ranges.symmetric_difference([one, other])) == a ^ b
    assert members(seq_ranges.clip(one, first, last)) == a & set(range(first, last + 1))
    assert seq_ranges.overlaps(one, other) == bool(a & b)
    assert seq_ranges.from_ranges(seq_ranges.to_ranges(one)) == one == tuple(sorted(set(one)))
