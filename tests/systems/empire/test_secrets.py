"""Tests what Empire Galactique keeps from players about NPCs and hidden tokens."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR


@pytest.mark.parametrize("seat", [ANNE, SPECTATOR])
def test_an_npcs_test_shows_its_dice_but_no_threshold_mark_or_destiny(game, seat):
    officer = game.place(game.character("Officer", None))
    for spent in (0, 17):
        game.attempt(GM, officer, [1, 2, 3, 4], precision="precise", destiny_spent=spent)
        assert game.read(seat) == [
            "Officer tests Mechanics",
            "Average, precise action: 4 dice",
            "Success | Roll 10 | Threshold ?",
        ]


@pytest.mark.parametrize("seat", [ANNE, SPECTATOR])
def test_an_npcs_improvement_training_and_survival_reach_only_the_gm(game, seat):
    officer = game.place(game.character("Officer", None, marks="4", destiny=3), linked=False)
    game.take(GM, "end_session", None, [6] * 8)
    game.answer(GM, [], reward="destiny")
    game.answer(GM, [], reward="level")
    game.train(officer)
    game.take(GM, "rest", officer, [])
    assert game.view(seat)["prompts"] == {}
    game.answer(GM, [], {"roll": 3})
    assert [game.read(seat, index) for index in range(len(game.cards(seat)))] == [
        ["The session ends", "No player has a mark to try: precise actions earn them."],
        ["Officer has to rest", "8 days of rest"],
    ]
    assert game.physique(officer) == [6, 6, 10]


def test_a_hidden_token_is_never_named(game):
    spy = game.place(game.character("Spy", None, destiny=9), hidden=True)
    game.attempt(GM, spy, [1, 1, 1, 1], precision="precise")
    overrides = dict.fromkeys(game.preview(GM, "end_session")["dice"], 24)
    game.take(GM, "end_session", None, [], overrides=overrides)
    game.answer(GM, [])
    game.take(GM, "rest", spy, [])
    game.take(GM, "begin_adventure", None, [])
    assert "Spy" in str(game.cards(GM))
    assert "Spy" not in str([game.view(ANNE), game.view(SPECTATOR)])


def test_a_player_whose_token_is_hidden_still_reads_their_tries(game):
    game.place(game.character(marks="3"), hidden=True)
    game.take(GM, "end_session", None, [6, 6, 6])
    assert game.read(ANNE)[0] == "Ysa tries to improve"
