"""The demo world."""

from fractions import Fraction

import pytest

from tests.support.fights import chance
from tests.support.play import ANNE, CROWD, GM
from tests.support.systotem import Road


@pytest.mark.parametrize(
    ("language", "biker", "keywords"),
    [("en", "Biker", "Knowledge, insight"), ("fr", "Motard", "Savoir, intuition")],
)
def test_the_demo_is_one_click_from_a_players_first_attack(language, biker, keywords):
    game = Road(scene=False)
    game.build(game.system.demos[0], language)
    assert [len(game.view(seat)["messages"]) for seat in (GM, ANNE, CROWD)] == [2, 1, 1]
    tokens = {token["name"]: id for id, token in game.view(ANNE)["tokens"].items()}
    assert game.sheet(tokens["Lena Corvel"])["owl_keywords"] == keywords
    game.next(faces=[])
    blow = game.offers(ANNE, tokens["Wes Arlen"], target=tokens[f"{biker} 2"])[0]
    # 3d10 + 2 over 14: all but the 220 falls that make 12 or less.
    assert chance(blow["preview"]) == Fraction(780, 1000)
