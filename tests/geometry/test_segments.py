"""Tests whether paths and segments cross walls and rectangles."""

import random
from itertools import pairwise

import pytest

from tabard.geometry.segments import Segment, crossing_fraction, touches_rectangle

WALL = Segment(2, 0, 2, 2)


def crosses(path, wall):
    return crossing_fraction(path, wall) is not None


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        pytest.param((1, 1, 3, 1), True, id="straight through"),
        pytest.param((3, 1, 1, 1), True, id="from the other side"),
        pytest.param((1, 1, 2, 1), True, id="ending on it"),
        pytest.param((1, 1, 3, 3), True, id="through its end"),
        pytest.param((1, 1, 1.9, 1), False, id="stopping short"),
        pytest.param((1, 3, 3, 3), False, id="past its end"),
        pytest.param((1, 0, 1, 2), False, id="alongside"),
        pytest.param((2, 1, 3, 1), False, id="stepping off it"),
        pytest.param((1, 1, 1, 1), False, id="staying put"),
    ],
)
def test_a_path_crosses_a_wall(path, expected):
    assert crosses(Segment(*path), WALL) is expected


def test_a_wall_of_no_length_stops_nothing():
    assert not crosses(Segment(0, 0, 2, 2), Segment(1, 1, 1, 1))


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        pytest.param((1, 1, 2, 2), True, id="inside"),
        pytest.param((-5, 5, 15, 5), True, id="across, with both ends outside"),
        pytest.param((0, 0, 10, 0), True, id="along an edge"),
        pytest.param((11, 1, 12, 2), False, id="beside"),
        pytest.param((-3, 1, 1, -3), False, id="round a corner"),
    ],
)
def test_a_segment_reaches_a_rectangle(segment, expected):
    assert touches_rectangle(Segment(*segment), 10, 10) is expected


@pytest.mark.parametrize("seed", range(5))
def test_no_walk_along_the_very_edge_of_walls_gets_into_a_sealed_room(seed):
    room = [Segment(*a, *b) for a, b in pairwise([(2, 2), (6, 2), (6, 6), (2, 6), (2, 2)])]
    rng, at = random.Random(seed), (0, 0)
    near = [line + hair for line in (-20, 2, 4, 6, 30) for hair in (0, 2e-10, -2e-10, 1e-15)]
    for _ in range(3000):
        to = rng.choice(near), rng.choice(near)
        if not any(crosses(Segment(*at, *to), wall) for wall in room):
            at = to
        assert not (2 < at[0] < 6 and 2 < at[1] < 6)
