"""Tests who gives a side's orders, and what those who take part in a battle may not change."""

import pytest

from tabard.testing import ANNE, ELOI, GM, DeltaChecker
from tests.support.systems.etoiles import MassBattleGame
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def levy():
    """The NPC Baron commands Anne's two units, Éloi's one and one of his own. They order last."""
    war = MassBattleGame()
    war.settings(npcs_answer=True)
    baron = war.actor("character", "Baron", traits={"team": "party"}, ct=4)
    war.pikes, war.bows = war.blue("Pikes", 1.5, 1.5, ANNE), war.blue("Bows", 1.5, 3.5, ANNE)
    war.horse, war.guard = war.blue("Horse", 1.5, 5.5, ELOI), war.blue("Guard", 1.5, 7.5)
    war.horde = war.red("Horde", 40.5, 1.5)
    war.begin(first_commander=baron)
    war.tactics()
    return war


def test_an_npc_commander_waits_for_each_player_to_order_their_units(levy):
    checker = DeltaChecker(levy)
    assert [levy.asked(seat) for seat in (ANNE, ELOI)] == [["Order your units"]] * 2
    levy.take(ANNE, "order_move", levy.pikes, at={"x": 3.5, "y": 1.5})
    levy.answer(ANNE)
    assert (levy.moment, levy.at(levy.guard)) == ((1, "orders"), (1.5, 7.5))
    levy.answer(ELOI, others="attack")
    assert levy.card("Orders: Players") == ["2 attacking, 1 moving, 1 holding"]
    assert [levy.at(levy.pikes), levy.at(levy.bows)] == [(3.5, 1.5), (1.5, 3.5)]
    checker.check()


def test_the_units_of_a_player_who_does_not_answer_hold(levy):
    levy.do(GM, "prompts.default", ids=[prompt["id"] for prompt in levy.prompts()])
    assert levy.card("Orders: Players") == ["1 attacking, 0 moving, 3 holding"]


def test_a_player_is_asked_again_if_the_unit_that_bore_the_question_goes(levy):
    levy.answer(ELOI)
    levy.do(GM, "token.delete", id=levy.prompts(ANNE)[0]["token"])
    assert (levy.moment, levy.asked(ANNE)) == ((1, "orders"), ["Order your units"])


def test_a_players_commander_and_leader_are_sealed_until_the_battle_ends():
    war = MassBattleGame()
    leader, bystander = (war.actor("character", name, ELOI) for name in ("Bo", "Cy"))
    war.blue("Pikes", 1.5, 1.5, leader=leader), war.red("Horde", 40.5, 1.5)
    standing = war.place(war.ada, 9.5, 9.5)
    war.begin()
    for seat, actor in (ANNE, war.ada), (ELOI, leader):
        for command, args in [
            ("actor.update", {"id": actor, "values": {"ct": 5}}),
            ("item.add", {"actor": actor, "kind": "skill", "name": "Tactics"}),
            ("actor.delete", {"id": actor}),
        ]:
            with raises_refusal("sheet_sealed"):
                war.do(seat, command, **args)
    with raises_refusal("token_in_play"):
        war.do(ANNE, "token.delete", id=standing)
    war.edit(bystander, ELOI, ct=3)
    war.do(ANNE, "actor.update", id=war.ada, notes="We ride at dawn")
    war.do(GM, "encounter.end", id=war.battle)
    war.edit(war.ada, ANNE, ct=5)
    assert war.sheet(war.ada)["ct"] == 5


def test_a_commando_who_knows_their_test_cannot_raise_its_characteristic():
    war = MassBattleGame()
    war.blue("Pikes", 1.5, 1.5), war.red("Horde", 40.5, 1.5)
    scout = war.character("Scout", ELOI)
    war.begin()
    war.rule("mission", commando=war.actor_of(scout))
    with raises_refusal("sheet_sealed", name="Scout"):
        war.edit(scout, ELOI, agility=5)
