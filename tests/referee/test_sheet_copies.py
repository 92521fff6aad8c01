"""Tests when a token follows its sheet and when it has a copy of its own."""

import pytest

from tabard.testing import ANNE, GM, DeltaChecker, Game


@pytest.fixture
def game():
    game = Game("etoiles")
    game.ada = game.actor("character", "Ada")
    return game


def put(game, actor, **args):
    return game.do(GM, "actor.place", id=actor, scene=game.map, x=5.5, y=5.5, **args)["ids"]


def token(game, id):
    found = game.view(GM)["tokens"][id]
    return found["owner"], found["linked"]


def test_a_character_brought_onto_the_map_follows_its_sheet(game):
    exported = game.query(GM, "actor.export", id=game.ada)
    made = game.do(GM, "actor.import", **exported, at={"scene": game.map, "x": 3.5, "y": 3.5})
    assert game.view(GM)["tokens"][made["ids"][0]]["actor"] == made["id"]
    game.do(GM, "actor.update", id=made["id"], owner=ANNE.id, values={"pv": 5})
    assert token(game, made["ids"][0]) == (ANNE.id, True)
    assert game.sheet(made["ids"][0], ANNE)["pv"] == 5


def test_a_sheet_given_to_a_player_takes_back_its_copy_in_one_entry(game):
    (id,) = put(game, game.ada)
    before, checker = game.view(GM)["actors"], DeltaChecker(game)
    game.do(GM, "actor.update", id=game.ada, owner=ANNE.id, name="Ada Byron")
    view = game.view(ANNE)
    assert (token(game, id), view["tokens"][id]["name"]) == ((ANNE.id, True), "Ada Byron")
    assert list(game.view(GM)["actors"]) == [game.ada]
    checker.check()
    game.do(GM, "history.undo")
    assert (token(game, id), game.view(GM)["actors"]) == ((None, False), before)


def test_a_copy_that_was_wounded_goes_to_the_player_with_its_wounds(game):
    (id,) = put(game, game.ada)
    game.edit(id, pv=3)
    game.do(GM, "actor.update", id=game.ada, owner=ANNE.id)
    assert (token(game, id), game.sheet(id, ANNE)["pv"]) == ((ANNE.id, False), 3)
    assert "keeps its own copy" in str(game.read())


@pytest.mark.parametrize(
    "edit", [{"values": {"force": 4}}, {"name": "Ada Byron"}, {"notes": "Shy"}]
)
def test_a_copy_that_nobody_changed_gives_way_to_a_sheet_that_was_edited_since(game, edit):
    (id,) = put(game, game.ada)
    game.do(GM, "token.update", id=id, size=2)
    game.do(GM, "actor.update", id=game.ada, **edit)
    game.do(GM, "actor.update", id=game.ada, owner=ANNE.id)
    assert token(game, id) == (ANNE.id, True)
    seen = game.view(ANNE)["tokens"][id]
    assert (seen["name"], seen["size"]) == (edit.get("name", "Ada"), 2)
    assert (game.sheet(id, ANNE), game.cards()) == (game.sheet(game.ada), [])


def battle(game):
    """Begins one in which Ada commands."""
    units = [
        game.place(game.actor("unit", team, traits={"team": team}), x)
        for team, x in [("party", 1.5), ("foes", 30.5)]
    ]
    foe = game.actor("character", "Bo", traits={"team": "foes"})
    game.do(GM, "actor.update", id=game.ada, team="party")
    game.fight("battle", units, first_commander=game.ada, second_commander=foe)
    game.next()
    return foe


def test_a_commanders_token_is_linked_as_the_battle_begins_or_as_it_is_placed(game):
    (id,) = put(game, game.ada)
    (late,) = put(game, battle(game))
    assert [token(game, token_id) for token_id in (id, late)] == [(None, True)] * 2


def test_the_gm_is_told_that_a_battle_does_not_read_a_commanders_wounded_copy(game):
    (id,) = put(game, game.ada)
    game.edit(id, pv=3)
    battle(game)
    assert (token(game, id), game.sheet(id)["pv"]) == ((None, False), 3)
    assert "reads this sheet, and not the copy" in str(game.read())


def test_a_crowd_of_copies_and_a_namesakes_copy_stay_the_gms(game):
    ids = put(game, game.actor("character", "Ada", level=9)) + put(game, game.ada, count=3)
    game.do(GM, "actor.update", id=game.ada, owner=ANNE.id)
    assert [token(game, id) for id in ids] == [(None, False)] * 4
    assert "3 copies stay yours" in str(game.read())
    assert game.cards(ANNE) == []
