"""Tests typed and rolled initiatives."""

import pytest

from tabard.testing import GM, Game

RANKED = {
    "generic": "combat",
    "etoiles": "combat",
    "polaris": "combat",
    "systotem": "combat",
    "empire": "turns",
}


def prepared(system):
    game = Game(system)
    tokens = [game.place(game.actor("character", name), x) for x, name in enumerate("ABC")]
    game.fight(RANKED[system], tokens)
    return game


def rows(game):
    view = game.view(GM)
    ordered = sorted(view["combatants"].values(), key=lambda row: row["place"])
    return {view["tokens"][row["token"]]["name"]: row for row in ordered}


def change(game, names, **fields):
    game.do(GM, "combatants.update", ids=[rows(game)[name]["id"] for name in names], **fields)


def initiatives(game):
    return [(name, row["initiative"]) for name, row in rows(game).items()]


@pytest.mark.parametrize("system", RANKED)
def test_typed_initiatives_stand_when_the_fight_begins(system):
    game = prepared(system)
    for name, initiative in ("A", 0), ("B", 17.5), ("C", -2):
        change(game, name, initiative=initiative)
    game.next(faces=[])
    assert initiatives(game) == [("B", 17.5), ("A", 0), ("C", -2)]


@pytest.mark.parametrize(
    ("system", "faces", "found"),
    [("generic", [7], 7), ("systotem", [7], 7), ("etoiles", [], 4), ("polaris", [], 10)],
)
def test_only_those_without_an_initiative_get_one(system, faces, found):
    game = prepared(system)
    change(game, "A", initiative=1), change(game, "C", initiative=30)
    game.next(faces=faces)
    assert initiatives(game) == [("C", 30), ("B", found), ("A", 1)]


def test_initiatives_rolled_beforehand_are_not_rolled_again():
    game = prepared("generic")
    game.do(GM, "encounter.roll", [3, 9, 6], id=game.encounter()["id"])
    game.next(faces=[])
    assert initiatives(game) == [("B", 9), ("C", 6), ("A", 3)]


def test_a_group_takes_the_initiative_typed_for_one_of_its_members():
    game = prepared("generic")
    change(game, "AB", group="Pack"), change(game, "B", initiative=2)
    game.next(faces=[5])
    assert initiatives(game) == [("C", 5), ("A", 2), ("B", 2)]


def test_the_gm_can_still_roll_over_typed_initiatives():
    game = prepared("generic")
    change(game, "ABC", initiative=50)
    game.do(GM, "encounter.roll", [3, 9, 6], id=game.encounter()["id"])
    assert initiatives(game) == [("B", 9), ("C", 6), ("A", 3)]
