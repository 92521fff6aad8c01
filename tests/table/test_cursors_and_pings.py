"""Tests who sees another person's cursor, ruler and pings."""

from dataclasses import replace

import pytest

from tabard.table.cursors_and_pings import show_hand, show_ping
from tabard.testing import ANNE, CO_GM, ELOI, GM, SPECTATOR
from tabard.testing.harness import PICTURES
from tabard_protocol.api import Watch
from tabard_protocol.messages import Hand, Move, Ping, Point
from tests.support.systems.etoiles import MassBattleGame
from tests.support.systems.starwars import StarWarsGame
from tests.support.worlds.dungeon import DungeonWorld

HERE, THERE = Point(x=3, y=3), Point(x=6, y=8)
SECRETS = {
    "token.create": {"name": "Ghost", "x": 3, "y": 3, "hidden": True},
    "prop.create": {
        "picture": PICTURES[0],
        "x": 3,
        "y": 3,
        "width": 1,
        "height": 1,
        "hidden": True,
    },
    "drawing.create": {"figure": "line", "points": [HERE.plain(), THERE.plain()], "hidden": True},
    "template.create": {"shape": "circle", "length": 1, "x": 3, "y": 3, "hidden": True},
    "pin.create": {"name": "Trap", "x": 3, "y": 3, "hidden": True},
    "wall.create": {"x1": 3, "y1": 2, "x2": 3, "y2": 3, "door": True, "secret": True},
}


def hand(play, sender, reader, **args):
    return show_hand(play.state, reader.audience, sender, Hand(scene=play.map, **args))


@pytest.mark.rule(13)
@pytest.mark.parametrize("command", SECRETS)
def test_a_gms_cursor_shows_nowhere_on_a_scene_that_hides_something(command):
    play = DungeonWorld()
    assert hand(play, GM, ANNE, at=HERE).at == HERE
    play.do(GM, command, scene=play.map, **SECRETS[command])
    for at in (HERE, THERE):
        assert [hand(play, GM, seat, at=at).at for seat in (ANNE, SPECTATOR, CO_GM)] == [
            None,
            None,
            at,
        ]
        assert hand(play, ANNE, SPECTATOR, at=at).at == at


def test_a_gms_ruler_is_shown_unless_it_touches_a_hidden_token():
    play = DungeonWorld()
    play.put("Ghost", 3.2, 3.2, hidden=True)
    assert hand(play, GM, ANNE, ruler=[THERE, Point(x=8, y=8)]).ruler != ()
    for ruler in ([HERE, THERE], [THERE, HERE]):
        assert hand(play, GM, ANNE, ruler=ruler).ruler == ()
        assert hand(play, GM, CO_GM, ruler=ruler).ruler == tuple(ruler)


def battle():
    war = MassBattleGame()
    unit = war.blue("Pikes", 3.5, 3.5, ANNE)
    war.red("Orcs", 9.5, 3.5)
    war.begin()
    war.tactics()
    return war, unit


def dogfight():
    game = StarWarsGame()
    ship = game.ship("Hawk", 10, 10, 90, ANNE)
    game.fight("space", [ship, game.ship("Wasp", 18, 10, 270)])
    game.next()
    return game, ship


@pytest.mark.rule(13)
@pytest.mark.parametrize("begin", [battle, dogfight])
def test_while_orders_are_secret_gestures_reach_only_the_senders_team_and_gms(begin):
    play, token = begin()
    pointing = {"at": HERE, "ruler": [HERE, THERE], "drag": [Move(id=token, x=3, y=3)]}

    def told(reader):
        seen = hand(play, ANNE, reader, **pointing)
        ping = show_ping(play.state, reader.audience, ANNE, Ping(scene=play.map, at=HERE))
        return {bool(part) for part in (seen.at, seen.ruler, seen.drag, ping)}

    supporters = replace(SPECTATOR, watch=Watch(team="party"))
    assert [told(seat) for seat in (GM, ELOI, SPECTATOR, supporters)] == [{True}] * 2 + [
        {False}
    ] * 2
    play.do(GM, "team.join", seat=ELOI.id, team="foes")
    assert [told(seat) for seat in (GM, ANNE, ELOI)] == [{True}, {True}, {False}]
    assert hand(play, GM, ANNE, at=HERE, ruler=[HERE, THERE]).scene is None
    play.do(GM, "encounter.end", id=play.encounter()["id"])
    assert told(ELOI) == told(SPECTATOR) == {True}
