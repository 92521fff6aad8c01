import pytest

from tests.support.duelling import DUELLING
from tests.support.fights import Game
from tests.support.play import ANNE, ELOI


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
