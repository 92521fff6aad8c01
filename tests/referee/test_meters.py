"""Tests that a meter keeps secret what its readers may not know."""

from dataclasses import replace

from tabard.rules import GM_ONLY, Board, Reserve, say
from tabard.testing import ANNE, GM, SPECTATOR, Game
from tests.support.systems.duelling import DUELLING


def _board(world, duel):
    worn = Reserve.of(6).worn(2)
    own = [
        worn.meter(say("plain", text=fighter), fighter.secret) for fighter in world.fighters(duel)
    ]
    return Board(meters=[*own, replace(worn.meter(say("field.life")), secret=GM_ONLY)])


def test_a_meter_keeps_the_secret_of_its_level_of_its_owner_and_of_its_being_there():
    game = Game(replace(DUELLING, encounters=(replace(DUELLING.encounters[0], board=_board),)))
    ada = game.place(game.actor("duellist", "Ada", owner=ANNE, skill=5), 1.5)
    cur = game.place(game.actor("duellist", "Cur", skill=4), 2.5)
    imp = game.place(game.actor("duellist", "Imp"), 3.5, hidden=True)
    game.fight("duel", [ada, cur, imp])
    game.next()

    def read(seat):
        return [
            (game.word(m["label"]), m["value"], m["max"]) for m in game.encounter(seat)["meters"]
        ]

    assert read(GM) == [(name, 4, 6) for name in ("Ada", "Cur", "Imp", "Life")]
    assert read(ANNE) == [("Ada", 4, 6), ("Cur", None, None)]
    assert read(SPECTATOR) == [("Ada", None, None), ("Cur", None, None)]
