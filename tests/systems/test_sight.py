"""Tests the demos' fights, in a murk where each token sees only a few cells."""

import pytest

from tabard.systems.registry import find
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker, Game


def murky(system, cells):
    game = Game(find(system), scene=False, seed=1)
    game.build(game.system.demos[0])
    game.do(GM, "scene.update", id=game.map, vision=True)
    updates = [
        {"id": id, "sight": cells, **({} if token["owner"] else {"name": f"Lurker {n:02}"})}
        for n, (id, token) in enumerate(game.view(GM)["tokens"].items())
    ]
    game.do(GM, "tokens.update", updates=updates)
    return game


def step(game):
    if asked := game.prompts():
        game.do(GM, "prompts.default", ids=[asked[0]["id"]])
    else:
        game.next()


@pytest.mark.rule(30)
@pytest.mark.parametrize(("system", "cells"), [("etoiles", 1.2), ("starwars", 3)])
def test_a_fight_names_nobody_whom_the_reader_has_not_seen(system, cells):
    game = murky(system, cells)
    watching = DeltaChecker(game, (ANNE, ELOI, SPECTATOR))
    names = {
        id: token["name"] for id, token in game.view(GM)["tokens"].items() if not token["owner"]
    }
    unseen = {seat: names.keys() - view["tokens"].keys() for seat, view in watching.views.items()}
    while game.encounter()["round"] < 4 and not game.encounter()["ended"]:
        step(game)
        for seat, ops in watching.check().items():
            unseen[seat] -= watching.views[seat]["tokens"].keys()
            sent = repr(ops)
            assert [names[id] for id in unseen[seat] if id in sent or names[id] in sent] == []
    assert game.cards(ANNE)


@pytest.mark.parametrize("system", ["etoiles", "starwars"])
def test_where_unseen_foes_stand_and_how_many_they_are_changes_nothing_for_a_player(system):
    seen = []
    for altered in (False, True):
        game = murky(system, 1)
        foes = [token for token in game.view(GM)["tokens"].values() if not token["owner"]]
        moves = [{"id": foe["id"], "x": foe["x"], "y": foe["y"] + 3 * altered} for foe in foes]
        game.do(GM, "tokens.move", moves=moves)
        game.do(
            GM, "tokens.update", updates=[{"id": foe["id"], "bars_shown": altered} for foe in foes]
        )
        near = {
            "x": (own := next(iter(game.view(ANNE)["tokens"].values())))["x"] + 0.5,
            "y": own["y"],
        }
        game.do(GM, "token.move", id=foes[0]["id"], **near)
        game.do(GM, "token.update", id=foes[0]["id"], bars_shown=True)
        while not any(prompt["mine"] for prompt in game.view(ANNE)["prompts"].values()):
            step(game)
        seen.append(game.view(ANNE))
    assert seen[0] == seen[1]
    assert foes[0]["id"] in seen[0]["tokens"]
