"""Tests what a pause does to deadlines, prompts and players' commands."""

from dataclasses import replace

import pytest

from tabard.testing import ANNE, ELOI, GM, DeltaChecker
from tests.support.worlds.in_memory import raises_refusal

START = 1_900_000_000_000


@pytest.fixture
def timed(game):
    """Players have 30 seconds to answer, by a clock that only the test moves."""
    game.seconds = 0
    game.environment = replace(game.environment, now=lambda: START + 1000 * game.seconds)
    game.settings(prompt_seconds=30)
    return game


def pause(game, paused, at=None):
    if at is not None:
        game.seconds = at
    game.do(GM, "game.pause", paused=paused)


def due(game):
    """The second at which Éloi's question expires, as the server and his page both have it."""
    scheduled = game.rules.next_scheduled_command(game.state)
    assert game.prompts(ELOI)[0]["deadline"] == (scheduled and scheduled.time)
    return scheduled and (scheduled.time - START) / 1000


def test_a_deadline_waits_for_the_end_of_a_pause(timed):
    checker = DeltaChecker(timed)
    timed.strike(ANNE, timed.ada, timed.bo, [1, 3])
    pause(timed, True, at=10)
    timed.reload()
    assert due(timed) is None
    checker.check()
    timed.seconds, id = 500, timed.prompts(ELOI)[0]["id"]
    with raises_refusal("prompt_not_due"):
        timed.do(GM, "prompt.expire", id=id)
    pause(timed, False)
    assert due(timed) == 520
    checker.check()
    pause(timed, True, at=505), pause(timed, False, at=600)
    assert due(timed) == 615
    timed.seconds = 615
    timed.do(GM, "prompt.expire", id=id)
    assert timed.sheet(timed.bo)["life"] == 5


def test_a_question_asked_during_a_pause_has_all_its_time_afterwards(timed):
    pause(timed, True, at=10)
    timed.seconds = 50
    timed.strike(GM, timed.cur, timed.bo, [1, 3])
    pause(timed, False, at=100)
    assert due(timed) == 130


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_a_pause_that_is_taken_back_has_still_cost_no_time(timed, how):
    timed.strike(ANNE, timed.ada, timed.bo, [1, 3])
    pause(timed, True, at=10)
    timed.seconds = 100
    timed.do(GM, f"history.{how}", seq=timed.state.seq - (how == "rewind"))
    assert due(timed) == 120


def test_pausing_and_resuming_stand_in_the_way_of_no_undo(timed):
    timed.strike(GM, timed.cur, timed.bo, [1, 3])
    pause(timed, True, at=10), pause(timed, False, at=20)
    for timed.seconds in 30, 40, 50:
        timed.do(GM, "history.undo")
    assert (timed.prompts(), timed.view(GM)["stage"]["stage"]["paused"]) == ([], False)


def test_a_question_that_comes_back_late_after_a_pause_gets_its_full_time(timed):
    pause(timed, True), pause(timed, False, at=100)
    timed.strike(ANNE, timed.ada, timed.bo, [1, 3])
    timed.answer(ELOI)
    timed.seconds = 200
    timed.do(GM, "history.undo", seq=timed.state.seq)
    assert due(timed) == 230


def test_a_pause_stops_a_players_actions_answers_and_turns_but_not_the_gms(game):
    game.begin()
    game.answer(ELOI)
    pause(game, True)
    with raises_refusal("game_paused"):
        game.answer(ANNE)
    with raises_refusal("game_paused"):
        game.do(ELOI, "history.undo")
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    with raises_refusal("game_paused"):
        game.strike(ANNE, game.ada, game.bo)
    with raises_refusal("game_paused"):
        game.next(ANNE)
    (offer,) = game.offers(ANNE, game.ada, target=game.bo)
    assert offer["objection"]["code"] == "game_paused"
    game.do(ANNE, "chat.send", text="/r 1d6")
    pause(game, False)
    game.next(ANNE)
    assert game.encounter(ELOI)["turn"] == game.state.seq


def test_a_pause_stored_without_its_start_counts_from_the_last_entry(timed):
    timed.strike(ANNE, timed.ada, timed.bo, [1, 3])
    pause(timed, True, at=10)
    stages = timed.state.records("stage")
    stored = stages.insert("stage", stages["stage"].model_copy(update={"paused_at": None}))
    timed.state = timed.state.with_collections({"stage": stored})
    pause(timed, False, at=100)
    assert due(timed) == 120
