from hypothesis import given, settings
from hypothesis import strategies as st

from tabard.engine import stretches

PAIRS = st.lists(st.tuples(st.integers(1, 20), st.integers(0, 6)).map(lambda p: (p[0], sum(p))))


def members(edges):
    return {seq for seq in range(30) if stretches.holds(edges, seq)}


@settings(derandomize=True, deadline=None)
@given(PAIRS, PAIRS, st.integers(0, 25), st.integers(0, 25))
def test_stretches_behave_as_the_sets_that_they_stand_for(these, those, first, last):
    one, other = stretches.united(these), stretches.united(those)
    a, b = ({n for low, high in pairs for n in range(low, high + 1)} for pairs in (these, those))
    assert members(one) == a
    assert members(stretches.toggled([one, other])) == a ^ b
    assert members(stretches.within(one, first, last)) == a & set(range(first, last + 1))
    assert stretches.overlap(one, other) == bool(a & b)
    assert stretches.united(stretches.spans(one)) == one == tuple(sorted(set(one)))
