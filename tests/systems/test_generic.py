"""Tests the generic rule system: free attributes, resources and initiative."""

import pytest

from tabard.systems import registry
from tabard.testing import ANNE, GM, SPECTATOR, DeltaChecker, Game, missing_words
from tabard.testing.harness import PICTURES
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def game():
    game = Game("generic")
    items = [
        ("attribute", "Dextérité", {"value": 3}),
        ("resource", "Points de vie", {"value": 7, "max": 12}),
        ("roll", "Arc", {"formula": "1d20 + @dextérité + @points_de_vie"}),
    ]
    game.hero = game.place(game.actor("character", "Lia", ANNE, items))
    return game


@pytest.mark.parametrize("id", registry.installed())
def test_all_that_a_system_declares_has_its_words(id):
    assert missing_words(registry.find(id)) == []


def test_a_saved_roll_reads_free_attributes(game):
    game.take(ANNE, "roll", game.hero, [11], item=game.item(game.hero, "Arc")["id"])
    assert game.read(SPECTATOR) == ["Lia rolls", "Arc | Roll 21"]


def test_a_resource_is_a_bar_both_ways(game):
    (bar,) = game.view(ANNE)["tokens"][game.hero]["bars"]
    assert (bar["label"], bar["value"], bar["max"]) == ("Points de vie", 7, 12)
    game.do(ANNE, "token.update", id=game.hero, bars=[bar | {"value": 2.5}])
    assert game.item(game.hero, "Points de vie")["values"] == {"value": 2.5, "max": 12}


def test_initiative_uses_a_sheets_own_formula_or_else_the_worlds_and_a_group_rolls_once(game):
    game.settings(initiative="1d6")
    game.edit(game.hero, own_initiative="1d20 + @dextérité / 2")
    game.fight("combat", [game.hero, game.token(game.map, "Rat 1"), game.token(game.map, "Rat 2")])
    rats = [
        id
        for id, combatant in game.view(GM)["combatants"].items()
        if combatant["token"] != game.hero
    ]
    game.do(GM, "combatants.update", ids=rats, group="Rats")
    game.next(faces=[4, 5])
    rows = sorted(game.view(GM)["combatants"].values(), key=lambda combatant: combatant["place"])
    assert [(row["initiative"], row["current"]) for row in rows] == [
        (5.5, True),
        (5, False),
        (5, False),
    ]


def test_a_formula_that_cannot_be_rolled_stops_the_combat_before_any_die(game):
    game.settings(initiative="1d20 + @dextérité")
    game.fight("combat", [game.hero, game.token(game.map, "Rat")])
    with raises_refusal("sheet_key_unknown", name="Rat", key="dextérité"):
        game.next(faces=[])


@pytest.mark.rule(10)
def test_a_hidden_monster_that_rolls_and_joins_the_order_leaves_no_byte_with_players(game):
    watching = DeltaChecker(game)
    traits = {"picture": PICTURES[0]}
    actor = game.actor("character", "Tarasque", None, [("roll", "Morsure", {})], traits)
    args = {"id": actor, "scene": game.map, "x": 5, "y": 5, "hidden": True}
    (token,) = game.do(GM, "actor.place", **args)["ids"]
    game.take(GM, "roll", token, item=game.item(token, "Morsure")["id"])
    game.do(GM, "chat.send", text="/gmr 1d20", speaker=token)
    game.fight("combat", [game.hero, token])
    (listed,) = (
        id for id, combatant in game.view(GM)["combatants"].items() if combatant["token"] == token
    )
    game.next(faces=[1], overrides={f"initiative {listed}": 20})
    sent = watching.check()
    for secret in ("Tarasque", "Morsure", actor, token, PICTURES[0]):
        assert [seat.name for seat, ops in sent.items() if secret in repr(ops)] == [
            "Morgane",
            "Merlin",
        ]


def test_initiative_rolled_before_the_combat_begins_is_the_gms_secret(game):
    game.do(GM, "encounter.roll", id=game.fight("combat", [game.hero]))
    assert (len(game.cards(GM)), game.cards(ANNE)) == (1, [])
