"""`template.offers`, which lists the actions against the tokens that a template covers."""

import pytest

from tabard.referee.template_offers import MAX_TARGETS
from tabard.testing import ANNE, ELOI, GM, Game
from tests.support.systems.duelling import DUELLING
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def game():
    game = Game(DUELLING)
    blades = [("blade", name, {}) for name in ("Sabre", "Dirk", "Dirk")]
    game.ada = game.place(game.actor("duellist", "Ada", ANNE, blades, life=5), 9.5, 9.5)
    return game


def foe(game, x=10.5, y=9.5, life=5, **args):
    return game.place(game.actor("duellist", "Foe", life=life), x, y, **args)


def offers(game, seat=ANNE):
    circle = {"scene": game.map, "shape": "circle", "x": 9.5, "y": 9.5, "length": 3}
    return game.query(seat, "template.offers", tokens=[game.ada], **circle)["offers"]


def test_an_action_is_offered_once_for_each_name_against_the_covered_tokens_that_it_can_reach(game):
    near = {foe(game), foe(game, 8.5)}
    foe(game, 20.5)
    foe(game, 9.5, 10.5, life=0)
    game.token(game.map, "Barrel", 9.5, 8.5)
    found = [
        (offer["item_name"], set(offer["targets"]), offer["objection"]) for offer in offers(game)
    ]
    assert found == [("Sabre", near, None), ("Dirk", near, None)]


def test_a_targets_offer_is_the_one_that_aiming_at_it_gives(game):
    target = foe(game)
    alone = game.query(ANNE, "action.offers", tokens=[game.ada], target=target)["offers"]
    assert offers(game)[0]["targets"] == {target: alone[0]}


def test_an_action_that_reaches_no_target_says_why(game):
    foe(game, life=0)
    sabre, _ = offers(game)
    assert (sabre["targets"], sabre["objection"]["code"]) == ({}, "target_out")


def test_a_players_answer_does_not_depend_on_tokens_that_they_do_not_see(game):
    game.do(GM, "scene.update", id=game.map, vision=True)
    game.do(GM, "wall.create", scene=game.map, x1=9, y1=0, x2=9, y2=40)
    seen = foe(game)
    before = offers(game)
    hidden = foe(game, 11.5, hidden=True)
    foe(game, 7.5)
    assert offers(game) == before
    assert set(offers(game, GM)[0]["targets"]) == {seen, hidden}


def test_only_the_tokens_that_the_asker_sees_count_towards_the_limit(game):
    crowd = {"scene": game.map, "name": "Rat", "x": 10.5, "y": 9.5}
    game.do(GM, "tokens.create", tokens=[crowd] * (MAX_TARGETS - 1) + [crowd | {"hidden": True}])
    assert offers(game) == []
    with raises_refusal("template_too_many_targets", limit=MAX_TARGETS):
        offers(game, GM)


def test_nothing_is_offered_for_another_players_token(game):
    foe(game)
    assert offers(game, ELOI) == []
