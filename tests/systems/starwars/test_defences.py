"""Tests that whoever is hit in Star Wars sees the score of each defence."""

from tabard.testing import ANNE, GM
from tests.support.systems.starwars import skill


def test_whoever_is_hit_sees_the_score_of_each_defence_though_not_the_odds(game):
    ada = game.place(game.character("Ada", ANNE, [skill("Dodge", 2, use="dodge")]))
    thug = game.place(game.character("Thug"), 2.5)
    game.take(GM, "punch", thug, [1], target=ada)
    previews = [game.preview_prompt(ANNE, reaction=how) for how in ("dodge", "parry", "endure")]
    assert [(found["score"], found["chance"]) for found in previews] == [
        (11, None),
        (6, None),
        (None, None),
    ]
