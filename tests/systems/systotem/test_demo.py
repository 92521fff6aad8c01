"""Tests SYSTOTEM's demo world."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, preview_chance
from tests.support.systems.systotem import SystotemGame


@pytest.mark.parametrize(
    ("language", "biker", "keywords"),
    [("en", "Biker", "Knowledge, insight"), ("fr", "Motard", "Savoir, intuition")],
)
def test_the_demo_is_one_click_from_a_players_first_attack(language, biker, keywords):
    game = SystotemGame(scene=False)
    game.build(game.system.demos[0], language)
    assert [len(game.view(seat)["messages"]) for seat in (GM, ANNE, SPECTATOR)] == [2, 1, 1]
    tokens = {token["name"]: id for id, token in game.view(ANNE)["tokens"].items()}
    assert game.sheet(tokens["Lena Corvel"])["owl_keywords"] == keywords
    game.next(faces=[])
    blow = game.offers(ANNE, tokens["Wes Arlen"], target=tokens[f"{biker} 2"])[0]
    # 3d10 + 2 over 14: all but the 220 falls that make 12 or less.
    assert preview_chance(blow["preview"]) == Fraction(780, 1000)
