"""Tests each seat's private hotbar."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SEATS
from tabard_protocol.history import EntriesQuery
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


@pytest.fixture
def play():
    play = InMemoryWorld()
    play.scene()
    return play


def fill(play, place, label, seat=ANNE, **content):
    play.do(seat, "hotbar.set", place=place, label=label, **content or {"text": "/r 1d20 + @dex"})


def bar(play, seat=ANNE):
    return {slot["place"]: slot["label"] for slot in play.view(seat)["hotbar"].values()}


def test_a_hotbar_is_in_no_other_view_and_no_other_history_not_even_a_gms(play):
    def lines():
        return [len(play.history_reader(seat).entries(EntriesQuery()).entries) for seat in SEATS]

    before = lines()
    fill(play, 1, "Bow")
    fill(play, 2, "Axe")
    play.do(ANNE, "history.undo")
    assert [seat for seat in SEATS if bar(play, seat)] == [ANNE]
    assert lines() == [n + 3 * (seat == ANNE) for n, seat in zip(before, SEATS, strict=True)]


def test_a_rewind_leaves_hotbars_as_they_are(play):
    fill(play, 1, "Bow")
    then = play.state.seq
    fill(play, 1, "Axe")
    fill(play, 10, "Hide")
    play.do(GM, "history.rewind", seq=then)
    assert bar(play) == {1: "Axe", 10: "Hide"}


def test_a_slot_moves_to_an_empty_place_swaps_with_a_full_one_and_is_cleared(play):
    fill(play, 1, "Bow")
    fill(play, 2, "Axe", saved={"action": "roll", "item_name": "Axe"})
    fill(play, 1, "Pike", ELOI)
    play.do(ANNE, "hotbar.move", place=1, to=5)
    play.do(ANNE, "hotbar.move", place=5, to=5)
    assert bar(play) == {2: "Axe", 5: "Bow"}
    play.do(ANNE, "hotbar.move", place=2, to=5)
    assert bar(play) == {2: "Bow", 5: "Axe"}
    play.do(ANNE, "hotbar.clear", place=5)
    assert (bar(play), bar(play, ELOI)) == ({2: "Bow"}, {1: "Pike"})
    play.do(ANNE, "history.undo")
    assert bar(play) == {2: "Bow", 5: "Axe"}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ({"text": "/r 1d20 +"}, "dice_unfinished"),
        ({"text": "I hit for [[2d6 +]]"}, "dice_unfinished"),
        ({"text": "/dance"}, "chat_command_unknown"),
        ({"text": " "}, "chat_empty"),
        ({"text": None}, "slot_content"),
        ({"text": "Hi", "saved": {"action": "roll"}}, "slot_content"),
    ],
)
def test_what_could_never_be_sent_is_refused_when_saved_and_the_slot_is_kept(play, content, code):
    fill(play, 1, "Bow")
    with raises_refusal(code):
        fill(play, 1, "Axe", **content)
    assert bar(play) == {1: "Bow"}


def test_an_empty_slot_cannot_be_moved(play):
    with raises_refusal("slot_empty"):
        play.do(ANNE, "hotbar.move", place=3, to=4)
