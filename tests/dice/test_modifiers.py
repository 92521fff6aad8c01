"""Tests dice modifiers, such as rerolls, explosions and counts, and their order."""

import pytest

from tests.dice.scripted_rolls import roll_with_faces


def cases(*rows):
    return pytest.mark.parametrize(("formula", "faces", "total"), rows)


@cases(
    ("1d6r", [1, 1], 1),
    ("1d6r", [2], 2),
    ("2d6r2", [2, 1, 5], 6),
    ("3d6r<3", [1, 4, 2, 6, 1], 11),
    ("1d6r<7", [6, 2], 2),
    ("1d6rr", [1, 1, 1, 4], 4),
    ("2d6rr<=2", [1, 2, 2, 5, 3], 8),
    ("3d6r1<3", [1, 2, 3, 6], 11),
    ("2dfr=-1", [1, 2, 3], 1),
)
def test_a_reroll_replaces_a_die_once_or_until_it_no_longer_matches(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@cases(
    ("2d6x", [6, 2, 6, 1], 15),
    ("2d6xo", [6, 2, 6], 14),
    ("1d6x=5", [5, 6], 11),
    ("2d10x>=9", [9, 10, 1, 9, 3], 32),
    ("3d6!", [6, 1, 1, 2], 10),
    ("3d6x>5", [5, 6, 1, 2], 14),
    ("3d6!>=5", [5, 6, 1, 2, 3], 17),
    ("1d1xo", [1, 1], 2),
    ("1d6x2>=1", [1, 2, 3], 6),
    ("1dfx", [3, 3, 1], 1),
)
def test_an_explosion_adds_a_die_for_each_match(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@pytest.mark.parametrize(
    ("modifier", "total"),
    [
        ("k", 6),
        ("kh", 6),
        ("k2", 10),
        ("KH3", 13),
        ("kl", 1),
        ("kl2", 4),
        ("d", 13),
        ("d1", 13),
        ("dl", 13),
        ("dl2", 10),
        ("dh", 8),
        ("dh2", 4),
        ("kh9", 14),
        ("dl9", 0),
        ("kh0", 0),
        ("dldh", 7),
        ("min3", 16),
        ("max3", 10),
        ("min2max5", 14),
        ("cs", 1),
        ("cs4", 1),
        ("cs=2", 0),
        ("cs>3", 2),
        ("cs>=3", 3),
        ("cs<3", 1),
        ("cs <= 3", 2),
        ("cs>3.5", 2),
        ("cf", 1),
        ("cf<5", 3),
        ("dleven", 2),
        ("dlodd", 1),
        ("df=1", 12),
        ("df<4", 8),
        ("sf<4", 6),
        ("cs>=4df=1", 1),
        ("cs>=6df", -2),
        ("cs>=4sf", -2),
        ("cf<4df", -2),
        ("df", 14),
        ("ms10", 4),
        ("ms>10", 4),
        ("ms>=20", -6),
        ("ms<20", 6),
        ("ms10kh", -4),
        ("min3cs>=3", 3),
    ],
)
def test_a_modifier_on_3_6_1_4_gives_its_total(modifier, total):
    assert roll_with_faces(f"4d6{modifier}", [3, 6, 1, 4]).total == total


@cases(
    ("3dfcs", [3, 3, 1], 2),
    ("3dfcf", [1, 1, 3], 2),
    ("3dccf", [1, 2, 2], 1),
    ("2d(1d4)cs", [3, 3, 2], 1),
)
def test_counts_default_to_the_highest_and_lowest_face_of_that_die(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@cases(
    ("2d6xkh", [6, 3, 4], 6),
    ("2d6khx", [6, 3, 4], 10),
    ("2d6klx", [6, 3], 3),
    ("2d6rx", [1, 6, 6, 2, 1], 15),
    ("2d6xr", [1, 6, 2, 6], 14),
    ("2d10xcs>=8", [10, 3, 9], 2),
    ("1d6xodd", [6, 3], 1),
)
def test_modifiers_apply_from_left_to_right(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


@cases(
    ("{4d6,3d8}kh", [1, 2, 3, 4, 8, 2, 1], 11),
    ("{1d6,1d8}kl", [5, 2], 2),
    ("{1d6,2,1d4+1}", [5, 2], 10),
    ("{1,2,3}dl", [], 5),
    ("{1,2,7/2}dh", [], 3),
    ("{1d20,1d20,10}cs>=10", [9, 15], 2),
    ("{1d20,1d20}cf<10", [9, 15], 1),
    ("{1d20,1d20}cs>=10df", [9, 5], -2),
    ("{2,3,4}even", [], 2),
    ("{2d6+3}ms8", [3, 4], 2),
    ("{{1,2}kh,{5,3}kl}kh", [], 3),
    ("({1d4-3,1}kh)d6", [1, 5], 5),
)
def test_a_pool_treats_each_total_as_a_die(formula, faces, total):
    assert roll_with_faces(formula, faces).total == total


def test_extra_dice_stop_at_three_thousand_for_the_whole_formula():
    assert roll_with_faces("1d6x + 1d6x", [6] * 3002).total == 18012
    assert roll_with_faces("1d6rr", [1] * 3001).total == 1
