"""The small worlds in memory that the tests of the referee and of history share as fixtures."""

import pytest

from tabard.testing import ANNE, ELOI, GM, Game
from tests.support.systems.duelling import DUELLING
from tests.support.worlds.in_memory import InMemoryWorld
from tests.support.worlds.undo import do_and_get_seq


@pytest.fixture
def game():
    """Anne's Ada (skill 5), Éloi's Bo (4) and the GM's Cur (3, guard 1), each with a blade."""
    game = Game(DUELLING)

    def duellist(name, x, **values):
        return game.place(game.actor("duellist", name, items=[("blade", "Épée", {})], **values), x)

    game.ada = duellist("Ada", 1.5, owner=ANNE, skill=5)
    game.bo = duellist("Bo", 2.5, owner=ELOI, skill=4)
    game.cur = duellist("Cur", 3.5, guard=1)

    def strike(seat, who, target, /, faces=None, **args):
        game.take(
            seat, "strike", who, faces, item=game.item(who, "Épée")["id"], target=target, **args
        )

    def begin():
        game.fight("duel", [game.cur, game.bo, game.ada])
        game.next()

    game.strike, game.begin = strike, begin
    return game


@pytest.fixture
def play():
    """Anne's token at (1, 1) and the GM's at (5, 5)."""
    play = InMemoryWorld()
    play.hall = play.scene()
    play.ada = play.token(play.hall, "Ada", 1, 1, owner=ANNE.id)
    play.orc = play.token(play.hall, "Orc", 5, 5)
    play.at = lambda id: tuple(play.view(GM)["tokens"][id][axis] for axis in "xy")
    return play


@pytest.fixture
def hero():
    """Anne's linked Ada, with Life and Mana at 9."""
    game = Game("generic")
    items = [("resource", name, {"value": 9, "max": 9}) for name in ("Life", "Mana")]
    game.ada = game.actor("character", "Ada", ANNE, items)
    game.token_id = game.place(game.ada)

    def spend(name, value):
        item = game.item(game.ada, name)["id"]
        return do_and_get_seq(
            game, GM, "item.update", actor=game.ada, id=item, values={"value": value}
        )

    game.spend = spend
    return game
