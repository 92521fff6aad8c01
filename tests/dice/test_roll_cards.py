"""Tests what a roll's card shows of its terms, dice and labels."""

import pytest

from tabard_protocol.rolls import Roll, Term
from tests.dice.scripted_rolls import roll_with_faces


def test_a_roll_keeps_its_labels_and_sets_its_comment_apart():
    dice = {"sides": 6, "faces": (3, 4), "values": (3, 4)}
    assert roll_with_faces(
        " 2d6[feu #1] + @force [force] # épée # longue ", [3, 4], {"force": 3}
    ) == Roll(
        formula="2d6[feu #1] + @force [force]",
        total=10,
        comment="épée # longue",
        terms=(
            Term(kind="dice", text="2d6", value=7, label="feu #1", **dice),
            Term(kind="symbol", text="+"),
            Term(kind="number", text="@force", value=3, label="force"),
        ),
    )


def test_each_die_says_what_happened_to_it():
    (term,) = roll_with_faces("3d6rxdlmin3", [1, 6, 2, 2, 5]).terms
    assert (term.faces, term.values) == ((1, 6, 2, 2, 5), (1, 6, 2, 3, 5))
    assert (term.dropped, term.rerolled, term.exploded) == ((0, 2), (0,), (1,))


def test_successes_and_failures_are_marked():
    (term,) = roll_with_faces("3d10cs>=8df=1", [8, 5, 1]).terms
    assert (term.successes, term.failures) == ((0,), (2,))


@pytest.mark.parametrize(
    ("formula", "tally"),
    [("1d6", None), ("1d6cs", "successes"), ("1d6cf", "failures"), ("{1d6}ms>2", "margin")],
)
def test_a_term_says_what_its_value_counts(formula, tally):
    assert roll_with_faces(formula, [3]).terms[-1].tally == tally


def test_fate_dice_and_coins_show_their_own_faces():
    fate, _, coin = roll_with_faces("3df+2dc", [1, 2, 3, 1, 2]).terms
    assert (fate.sides, list(fate.faces)) == ("fate", [-1, 0, 1])
    assert (coin.sides, list(coin.faces)) == ("coin", [0, 1])


@pytest.mark.parametrize(
    ("formula", "faces", "pieces"),
    [
        ("-max(1, d4)", [2], "- max( 1 , d4:2 )"),
        ("(1d4)d8", [2, 7, 8], "( 1d4:2 ) d8:7,8"),
        ("2d(1d4)kh", [3, 1, 2], "2d:1,2 ( 1d4:3 ) kh"),
        ("1d20cs<=(1d6)", [9, 5], "1d20cs<=:9 ( 1d6:5 )"),
        ("1d20cs<=(10+5)", [9], "1d20cs<=(10+5):9"),
        ("{1,2}kh(1d2)", [1], "{ 1 , 2 }kh ( 1d2:1 )"),
    ],
)
def test_terms_come_in_reading_order_with_every_die(formula, faces, pieces):
    def drawn(term):
        return f"{term.text}:{','.join(map(str, term.faces))}".rstrip(":")

    assert " ".join(map(drawn, roll_with_faces(formula, faces).terms)) == pieces


def test_a_pool_marks_the_members_that_it_drops():
    terms = roll_with_faces("{1d6+1, 1d8}kh[best]", [2, 7]).terms
    assert [term.text for term in terms if not term.kept] == ["1d6", "+", "1"]
    assert terms[-1] == Term(kind="symbol", text="}kh", value=7, label="best")
