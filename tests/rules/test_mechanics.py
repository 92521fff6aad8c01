"""Tests the mechanics that rule systems share."""

from fractions import Fraction

import pytest

from tabard.rules import (
    DAY,
    HOUR,
    MONTH,
    Band,
    Degree,
    Reserve,
    Standing,
    WoundTrack,
    band_of,
    chance_to_beat,
    duration,
    outcomes,
)
from tabard.testing import Game

TRACK = WoundTrack((Degree("sore", 1, 0), Degree("lame", 4, -1), Degree("dead", 6, -9)))


def test_a_value_past_either_end_of_a_table_reads_that_end():
    table = {Band(1, 1): "low", Band(2, 4): "middle", Band(5, 6): "high"}
    read = [band_of(table, value) for value in (0, 1, 2, 4, 5, 7)]
    assert read == ["low", "low", "middle", "middle", "high", "high"]
    assert [str(band) for band in (Band(1, 1), Band(2, 4), Band(5))] == ["1", "2–4", "5+"]


@pytest.mark.parametrize(
    ("mine", "theirs", "lead"),
    [
        ((True, 8), (True, 6), 2),
        ((True, 6), (True, 8), None),
        ((True, 6), (True, 6), None),
        ((True, 3), (False, 9), 3),
        ((True, 0), (False, 1), 0),
        ((False, 9), (False, 1), None),
    ],
)
def test_a_lone_success_leads_by_its_whole_margin_and_two_by_their_difference(mine, theirs, lead):
    assert Standing.of(*mine).lead(Standing.of(*theirs)) == lead


def test_the_odds_of_an_opposed_test_count_every_pair_of_faces():
    def under(level):
        return outcomes(1, 6, lambda face: Standing.of(face <= level, face))

    # A 1 beats the four failures, a 2 also beats the 1, and a 3 beats all six.
    assert chance_to_beat(under(3), under(2)) == Fraction(4 + 5 + 6, 36)


def test_a_reserve_stays_between_nothing_and_full():
    worn = Reserve.of(5).worn(2)
    assert (worn.left, worn.worn(-3).left, worn.worn(9).left, worn.restored(9).left) == (3, 3, 0, 5)
    assert (worn.is_spent, worn.worn(3).is_spent) == (False, True)


@pytest.mark.parametrize(
    ("damage", "key", "filled"),
    [(0, "sore", [0, 0]), (3, "sore", [3, 0]), (4, "lame", [3, 1]), (9, "dead", [3, 2])],
)
def test_a_wound_track_fills_from_the_top(damage, key, filled):
    boxes = TRACK.boxes(damage).boxes
    assert (TRACK.at(damage).key, [box.filled for box in boxes]) == (key, filled)
    assert [box.current for box in boxes] == [key == "sore", key == "lame"]
    assert [box.size for box in boxes] == [3, 2]


def test_only_the_worst_wound_counts():
    assert TRACK.worst(["sore", "lame", "sore"]) == TRACK["lame"]


def test_a_duration_is_worded_by_its_units():
    word = Game("generic").word
    assert word(duration(MONTH + 2 * DAY + HOUR).plain()) == "1 month, 2 days, 1 hour"
    assert word(duration(0).plain()) == "0 minutes"
