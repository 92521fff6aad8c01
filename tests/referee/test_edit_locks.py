"""Tests the limits on a player's edits to sizes and sheets, above all in a fight."""

import pytest

from tabard.testing import ANNE, ELOI, GM
from tests.support.systems.starwars import StarWarsGame, gun
from tests.support.worlds.in_memory import raises_refusal


def actor_of(game, token):
    return game.view(GM)["tokens"][token]["actor"]


def test_a_player_makes_nothing_larger_than_four_cells(game):
    ada = actor_of(game, game.ada)
    sheet = {"kind": "duellist", "name": "Titan", "size": 100}
    for command, args in [
        ("token.update", {"id": game.ada, "size": 100}),
        ("tokens.update", {"updates": [{"id": game.ada, "size": 4.5}]}),
        ("actor.update", {"id": ada, "size": 100}),
        ("actor.create", sheet),
        ("actor.import", {"system": "test", "sheet": sheet}),
    ]:
        with raises_refusal("size_for_gm", limit=4):
            game.do(ANNE, command, **args)
    game.do(ANNE, "token.update", id=game.ada, size=4)
    game.do(GM, "token.update", id=game.ada, size=10)
    game.do(ANNE, "token.update", id=game.ada, size=8)
    assert game.view(GM)["tokens"][game.ada]["size"] == 8


@pytest.mark.parametrize("command", ["token.update", "actor.update"])
def test_a_player_changes_no_size_in_a_fight_not_even_by_an_undo(hero, command):
    id = hero.token_id if command == "token.update" else hero.ada
    hero.do(ANNE, command, id=id, size=2)
    hero.fight("combat", [hero.token_id])
    hero.next()
    with raises_refusal("size_in_play", name="Ada"):
        hero.do(ANNE, command, id=id, size=3)
    with raises_refusal("size_in_play", name="Ada"):
        hero.do(ANNE, "history.undo")


def test_a_pilots_and_a_gunners_sheets_are_sealed_with_their_ship():
    game = StarWarsGame()
    pilot, gunner = game.character("Ada", ANNE), game.character("Bo", ELOI)
    ship = game.ship("Kite", 1.5, 1.5, 0, ANNE, [gun(gunner=gunner)], pilot=pilot)
    game.fight("space", [ship, game.ship("Hawk", 50.5, 30.5, 0)])
    game.next()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    assert game.prompts() == []
    for seat, actor in (ANNE, pilot), (ELOI, gunner):
        with raises_refusal("sheet_sealed"):
            game.edit(actor, seat, dexterity_adjustment=9)
        with raises_refusal("sheet_sealed"):
            game.do(seat, "actor.delete", id=actor)
        with raises_refusal("sheet_sealed"):
            game.take(seat, "train", actor)
        with raises_refusal("sheet_sealed"):
            game.do(seat, "actor.update", id=actor, size=2)
    with raises_refusal("size_in_play"):
        game.do(ANNE, "token.update", id=game.place(pilot, 9.5), size=2)
