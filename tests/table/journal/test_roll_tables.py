"""Tests editing and rolling roll tables."""

import pytest

from tabard.table.journal.roll_tables import RollTable
from tabard.testing import ANNE, CO_GM, ELOI, GM, SEATS
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def ranged(play, ranges, **args):
    rows = [{"text": f"Row {at}", "range": span} for at, span in enumerate(ranges.split(), 1)]
    return play.do(GM, "table.create", name="Road", rows=rows, **args)["id"]


def results(play, seat=GM):
    messages = play.view(seat)["messages"].values()
    return [message["card"]["lines"][0]["text"] for message in messages]


def test_weights_share_out_one_die_and_inline_dice_are_rolled():
    play = InMemoryWorld(faces=[3, 4, 2, 5, 1])
    rows = [{"text": "Rain", "weight": 3}, {"text": "[[2d6]] wolves, [[1d4+1]] cubs"}]
    id = play.do(GM, "table.create", name="Road", rows=rows)["id"]
    assert play.view(GM)["tables"][id]["formula"] == "1d4"
    assert [play.do(GM, "table.roll", id=id)["total"] for _ in range(2)] == [3, 4]
    assert results(play) == ["Rain", "7 wolves, 2 cubs"]


@pytest.mark.parametrize(
    ("ranges", "given", "formula", "faces", "row"),
    [
        ("01–05 06-95 96-00", "", "1d100", [100], 3),
        ("01-99 00", "", "1d100", [100], 2),
        ("7-12 2-6", "", "2d6", [3, 3], 2),
        ("0 1-9", "", "1d10-1", [1], 1),
        ("11-16 21-46 51-66", "", "d66", [2, 1], 2),
        ("11-16 21-46 51-66", "D66", "d66", [2, 1], 2),
        ("11-16 21-46 51-66", "1d66", "d66", [2, 1], 2),
        ("11-16 21-46 51-66", "1d6*10+1d6", "1d6*10+1d6", [2, 1], 2),
        ("1-7 8-66", "d66", "1d66", [8], 2),
        ("1-7 8-66", "1d66", "1d66", [7], 1),
        ("111-166 211-666", "", "d666", [2, 1, 1], 2),
        ("≤0 1-5 6+", "1d6x-2", "1d6x-2", [6, 3], 3),
        ("0 1-3", "1d6/2", "1d6/2", [1], 1),
    ],
)
def test_ranges_are_read_as_books_print_them(ranges, given, formula, faces, row):
    play = InMemoryWorld(faces=faces)
    id = ranged(play, ranges, formula=given)
    play.do(GM, "table.roll", id=id)
    assert (play.view(GM)["tables"][id]["formula"], results(play)) == (formula, [f"Row {row}"])


@pytest.mark.parametrize(
    ("ranges", "formula", "code", "values"),
    [
        ("1-3 6", "", "table_gap_before", {"row": 2, "range": "4–5"}),
        ("2-3 4-6", "", "table_gap_before", {"row": 1, "range": "1"}),
        ("1-3 4-5", "1d6", "table_gap_after", {"row": 2, "range": "6"}),
        ("4-6 1 2-4", "", "table_overlap", {"other": 1, "row": 3, "range": "4"}),
        ("1 2-12", "2d6", "table_row_unreachable", {"row": 1}),
        ("1-6 7", "1d6", "table_row_unreachable", {"row": 2}),
        ("1 6-2", "", "table_row_range", {"row": 2, "near": "6-2"}),
        ("1-6", "1d", "dice_unfinished", {}),
        ("", "", "table_empty", {}),
    ],
)
def test_a_faulty_table_is_refused_with_its_row(ranges, formula, code, values):
    with raises_refusal(code, **values):
        ranged(InMemoryWorld(), ranges, formula=formula)


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ({"text": " "}, "table_row_empty"),
        ({"text": "a", "weight": 0}, "table_row_weight"),
        ({"text": "[[1d4]] and [[wolves]]"}, "table_row_roll"),
        ({"text": "[[2d6x10]] coins"}, "table_row_roll"),
        ({"text": "[[[[1d4]]d6]] coins"}, "table_row_roll"),
        ({"text": "[[/gmr 1d4]] wolves"}, "table_row_roll"),
    ],
)
def test_a_faulty_row_is_refused_before_any_roll(row, code):
    with raises_refusal(code, row=2):
        InMemoryWorld().do(GM, "table.create", name="Road", rows=[{"text": "Rain"}, row])


@pytest.mark.parametrize(
    ("mode", "readers"),
    [("public", SEATS), ("gm", (GM, CO_GM, ANNE)), ("blind", (GM, CO_GM)), ("self", (ANNE,))],
)
def test_a_shared_table_is_rolled_in_the_chosen_mode(mode, readers):
    play = InMemoryWorld()
    id = ranged(play, "1-6", seats=[ANNE.id])
    assert play.view(ELOI)["tables"] == {}
    with raises_refusal("table_not_found"):
        play.do(ELOI, "table.roll", id=id)
    result = play.do(ANNE, "table.roll", id=id, mode=mode)
    assert tuple(seat for seat in SEATS if results(play, seat)) == readers
    assert ("total" in result) == (ANNE in readers)


def test_a_table_edited_meanwhile_is_not_overwritten():
    play = InMemoryWorld()
    id = ranged(play, "1-6")
    play.do(GM, "table.update", id=id, revision=0, rows=[{"text": "Rain"}])
    with raises_refusal("table_changed"):
        play.do(CO_GM, "table.update", id=id, revision=0, rows=[{"text": "Sun"}])


@pytest.mark.parametrize(
    ("sharing", "readers"),
    [({}, (GM, CO_GM)), ({"seats": [ANNE.id]}, (GM, CO_GM, ANNE)), ({"everyone": True}, SEATS)],
)
def test_with_no_mode_a_result_goes_to_the_tables_readers(sharing, readers):
    play = InMemoryWorld()
    play.do(GM, "table.roll", id=ranged(play, "1-6", **sharing))
    assert tuple(seat for seat in SEATS if results(play, seat)) == readers


def test_a_rows_roll_takes_a_command_and_a_label():
    play = InMemoryWorld(faces=[1, 3, 4, 2, 5])
    rows = [{"text": "[[/r 2d6]]{wolves} at door [[d66]]"}]
    play.do(GM, "table.roll", id=play.do(GM, "table.create", name="Road", rows=rows)["id"])
    assert results(play) == ["7 wolves at door 25"]


def stored_by_the_first_release(play, formula, text):
    row = {"text": text, "range": "1–66", "weight": 66}
    filed = {"id": "old", "name": "Road", "folder": "", "everyone": False, "seats": ()}
    table = RollTable(**filed, formula=formula, weighted=False, rows=[row])
    play.state = play.state.with_collections(
        {"tables": play.state.records("tables").insert("old", table)}
    )


def test_a_stored_d66_is_still_one_die_even_once_saved_again():
    play = InMemoryWorld(faces=[7, 9, 8, 10])
    stored_by_the_first_release(play, "d66", "[[2+d66]] coins under door d66")
    assert play.do(GM, "table.roll", id="old")["total"] == 7
    shown = play.view(GM)["tables"]["old"]
    play.do(GM, "table.update", id="old", formula=shown["formula"], rows=shown["rows"])
    assert play.do(GM, "table.roll", id="old")["total"] == 8
    assert results(play) == ["11 coins under door d66", "12 coins under door d66"]


def test_a_stored_table_rolls_what_would_now_be_refused_as_a_mistake():
    play = InMemoryWorld(faces=[7, 3, 4])
    stored_by_the_first_release(play, "1d66r0", "[[2d6x10]] coins")
    play.do(GM, "table.roll", id="old")
    assert results(play) == ["7 coins"]
