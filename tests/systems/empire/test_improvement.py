"""Tests Empire Galactique's improvement and training of skills."""

import pytest

from tabard.testing import ANNE, ELOI, GM
from tests.support.worlds.in_memory import raises_refusal

NINETEEN = [6, 6, 4, 3]


def test_nineteen_on_a_mark_of_four_beats_fifteen_and_the_player_may_take_a_level(game):
    ysa = game.character(marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    assert game.read(ANNE) == [
        "Ysa tries to improve",
        "Mechanics, mark of 4: success | Roll 19 | To exceed 15",
    ]
    assert game.rewards(ANNE) == ["+1 level", "+4 destiny points"]
    game.answer(ANNE, [], reward="level")
    assert game.read(ANNE) == ["Ysa chooses experience", "Mechanics rises from level 4 to 5"]
    assert (game.skill(ysa)["level"], game.skill(ysa)["marks"]) == (5, "")
    assert game.sheet(ysa)["destiny"] == 46


def test_or_as_many_destiny_points_as_the_level(game):
    ysa = game.character(marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    game.answer(ANNE, [], reward="destiny")
    assert game.read(ANNE)[1] == "Mechanics brings 4 destiny points | Destiny 50"
    assert (game.skill(ysa)["level"], game.sheet(ysa)["destiny"]) == (4, 50)


def test_fifteen_does_not_beat_fifteen_and_the_mark_is_gone_all_the_same(game):
    ysa = game.character(marks="4")
    game.take(GM, "end_session", None, [6, 4, 3, 2])
    assert game.read(ANNE)[1] == "Mechanics, mark of 4: failure | Roll 15 | To exceed 15"
    assert (game.prompts(), game.skill(ysa)["marks"]) == ([], "")


def test_each_mark_is_a_try_until_one_succeeds_and_a_skill_earns_one_reward(game):
    game.character(marks="3 5 4")
    game.take(GM, "end_session", None, [5, 5, 5, 4, 3, 3, 3, 3])
    assert game.read(ANNE)[1:] == [
        "Mechanics, mark of 3: failure | Roll 15 | To exceed 15",
        "Mechanics, mark of 5: success | Roll 16 | To exceed 15",
    ]
    assert len(game.prompts(ANNE)) == 1


def test_ending_the_session_twice_rolls_nothing_and_offers_no_second_reward(game):
    game.character(marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    game.take(GM, "end_session", None, [])
    assert game.read(ANNE)[1].startswith("No player has a mark")
    assert len(game.prompts(ANNE)) == 1


def test_each_player_chooses_for_each_of_their_own_skills(game):
    ysa, zed = game.character(marks="4"), game.character("Zed", ELOI, 2, "3")
    bluff = {"characteristic": "charm", "level": 3, "marks": "3"}
    game.do(GM, "item.add", actor=ysa, kind="skill", name="Bluff", values=bluff)
    game.take(GM, "end_session", None, [*NINETEEN, 4, 4, 3, 6, 6, 2])
    with raises_refusal("prompt_not_found"):
        game.do(ELOI, "prompt.answer", id=game.prompts(ANNE)[0]["id"])
    game.answer(ELOI, [], reward="level")
    game.answer(ANNE, [], reward="destiny")
    game.answer(ANNE, [], reward="destiny")
    assert (game.sheet(ysa)["destiny"], game.skill(zed)["level"]) == (46 + 4 + 3, 3)
    assert game.skill(ysa, "Bluff")["marks"] == game.skill(ysa)["marks"] == ""


@pytest.mark.parametrize(
    ("level", "offered", "barred", "after"),
    [
        (6, "+6 destiny points", "level", (6, 52)),
        (0, "+1 level", "destiny", (1, 46)),
        (-2, "+1 level", "destiny", (-1, 46)),
    ],
)
def test_there_is_no_level_past_six_and_no_destiny_at_zero_or_less(
    game, level, offered, barred, after
):
    ysa = game.character(level=level, marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    assert game.rewards(ANNE) == [offered]
    with raises_refusal("argument_invalid", field="reward"):
        game.answer(ANNE, [], reward=barred)
    game.answer(ANNE, [])
    assert (game.skill(ysa)["level"], game.sheet(ysa)["destiny"]) == after


def test_a_skill_trained_to_six_while_its_reward_waits_gives_only_the_destiny_offered(game):
    ysa = game.character(level=5, marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    game.train(ysa)
    with raises_refusal("mastered"):
        game.answer(ANNE, [], reward="level")
    game.answer(ANNE, [], reward="destiny")
    assert game.sheet(ysa)["destiny"] == 51


def test_a_skill_deleted_while_its_reward_waits_leaves_nobody_stuck(game):
    ysa = game.character(level=0, marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    game.do(GM, "item.remove", actor=ysa, id=game.item(ysa, "Mechanics")["id"])
    game.answer(ANNE, [])
    assert game.read(ANNE)[1] == "Mechanics is no longer on the sheet, so nothing is gained"


def test_the_gm_may_set_a_try_and_the_players_are_told(game):
    game.character(marks="4")
    (key,) = game.preview(GM, "end_session")["dice"]
    game.take(GM, "end_session", None, [], overrides={key: 16})
    assert game.read(ANNE, -2)[-1] == "The GM set some of the numbers."
    assert game.read(ANNE)[1] == "Mechanics, mark of 4: success | Roll 16 | To exceed 15"


def test_undoing_the_end_of_a_session_brings_back_the_marks_and_takes_back_the_question(game):
    ysa = game.character(marks="4")
    game.take(GM, "end_session", None, NINETEEN)
    game.do(GM, "history.undo")
    assert (game.skill(ysa)["marks"], game.prompts()) == ("4", [])


def test_training_raises_a_skill_from_zero_by_the_house_gain_and_never_past_six(game):
    ysa = game.character(level=0)
    game.train(ysa)
    assert game.read(ANNE) == ["Ysa trains", "Mechanics rises from level 0 to 1"]
    game.settings(training_gain=3)
    for level in (4, 6):
        game.train(ysa)
        assert game.skill(ysa)["level"] == level
    with raises_refusal("mastered", skill="Mechanics"):
        game.train(ysa)


def test_training_is_refused_below_zero_and_past_the_levels_left(game):
    with raises_refusal("untrainable", skill="Mechanics"):
        game.train(game.character(level=-1))
    with raises_refusal("argument_too_large", field="overrides.levels", limit=2):
        game.train(game.character(), overrides={"levels": 3})


def test_only_the_gm_ends_a_session_or_grants_training(game):
    ysa = game.character(marks="4")
    with raises_refusal("gm_only"):
        game.take(ANNE, "end_session", None, [])
    with raises_refusal("gm_only"):
        game.train(ysa, ANNE)
