"""Tests what a mass battle must not give away besides the orders themselves."""

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker
from tests.support.systems.etoiles import MassBattleGame


def test_drafting_an_order_for_a_led_unit_sends_the_other_side_nothing():
    war = MassBattleGame()
    war.blue("Guards", 1.5, 1.5)
    ghouls = war.red("Ghouls", 9.5, 1.5, leader=war.actor("character", "Karg"))
    war.begin()
    war.tactics()
    watching = DeltaChecker(war)
    war.take(GM, "order_hold", ghouls)
    sent = watching.check()
    assert sent[ANNE] == sent[SPECTATOR] == [] != sent[GM]


def test_a_battle_on_a_scene_that_players_do_not_see_sends_them_no_card():
    war = MassBattleGame()
    war.blue("Guards", 1.5, 1.5), war.red("Ghouls", 9.5, 1.5)
    war.scene()
    war.begin()
    war.orders()
    assert war.cards(SPECTATOR) == war.cards(ANNE) == [] != war.cards(GM)


def test_a_unit_hidden_from_the_list_is_neither_counted_nor_drawn_on_the_orders_card():
    war = MassBattleGame()
    war.blue("Guards", 1.5, 1.5), war.red("Ghouls", 9.5, 1.5)
    ambush = war.red("Ambush", 9.5, 9.5)
    war.muster()
    ids = [
        id for id, combatant in war.view(GM)["combatants"].items() if combatant["token"] == ambush
    ]
    war.do(GM, "combatants.update", ids=ids, hidden=True)
    war.next()
    war.tactics()
    war.answer(GM, others="attack")
    assert [war.read(seat)[1][0] for seat in (GM, ANNE)] == ["2", "1"]
    assert ambush not in repr(war.cards(ANNE))


def test_whoever_borrows_a_seat_sees_the_orders_that_they_draft_for_it():
    war = MassBattleGame()
    war.do(GM, "team.join", seat=ELOI.id, team="foes")
    war.do(GM, "seat.lend", seat=ELOI.id, to=ANNE.id)
    war.blue("Guards", 1.5, 1.5)
    ghouls = war.red("Ghouls", 9.5, 1.5, ELOI)
    war.begin()
    war.tactics()
    war.take(ANNE, "order_hold", ghouls)
    assert (war.marks(ANNE), war.marks(SPECTATOR)) == ([("ring", "Ghouls", True)], [])
