"""Tests advancing the game's clock, and its preview."""

from dataclasses import replace

import pytest

from tabard.referee.system_manifest import build_manifest
from tabard.testing import ANNE, GM, SPECTATOR, DeltaChecker, Game
from tests.support.systems.duelling import DUELLING, Duellist
from tests.support.worlds.in_memory import raises_refusal


def _heal(play, minutes):
    for duellist in play.actors(Duellist):
        play.edit(duellist, life=duellist.sheet.life + minutes // 60)


@pytest.fixture
def game():
    return Game(replace(DUELLING, time_passes=_heal))


def minutes(game):
    return [clock["minutes"] for clock in game.view(SPECTATOR)["clock"].values()]


def test_the_clock_shows_only_where_the_rules_follow_it(game):
    assert [build_manifest("test", system).clock for system in (DUELLING, game.system)] == [
        False,
        True,
    ]


def test_time_and_all_that_it_did_are_one_entry_which_can_be_undone(game):
    ada, checker = game.actor("duellist", "Ada", life=1), DeltaChecker(game)
    game.do(GM, "clock.advance", minutes=90)
    game.do(GM, "clock.advance", minutes=120)
    game.reload()
    assert (minutes(game), game.sheet(ada)["life"]) == ([210], 4)
    game.do(GM, "history.undo")
    assert (minutes(game), game.sheet(ada)["life"]) == ([90], 2)
    checker.check()


@pytest.mark.parametrize(
    ("seat", "length", "code"),
    [(ANNE, 1, "gm_only"), (GM, 0, "argument_too_small"), (GM, 525_601, "argument_too_large")],
)
def test_only_a_gm_moves_the_clock_and_only_forwards(game, seat, length, code):
    with raises_refusal(code):
        game.do(seat, "clock.advance", minutes=length)


@pytest.mark.parametrize("knocked_out", [False, True])
def test_the_gm_is_told_beforehand_who_would_bleed_to_death(knocked_out):
    game = Game("systotem")
    wes = game.actor("character", "Wes", ANNE, damage=9, bleeding=True, knocked_out=knocked_out)
    game.actor("character", "Lena", damage=3, healing=True)
    soon, late = (game.query(GM, "clock.preview", minutes=length) for length in (16, 43_200))
    assert (soon["victims"], late["victims"], game.sheet(wes)["damage"]) == ([], ["Wes"], 9)
    game.wait(43_200)
    assert late["cards"] == game.cards()[-1:]
    with raises_refusal("gm_only"):
        game.query(ANNE, "clock.preview", minutes=1)


def test_a_preview_of_the_clock_stops_before_the_first_die():
    def starve(play, minutes):
        for who in play.actors(Duellist):
            play.edit(who, life=0 if who.name == "Ada" else play.roll("1d2").value - 1)

    game = Game(replace(DUELLING, time_passes=starve))
    game.actor("duellist", "Ada"), game.actor("duellist", "Bo")
    assert game.query(GM, "clock.preview", minutes=1)["victims"] == ["Ada"]
