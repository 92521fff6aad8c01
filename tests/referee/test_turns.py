"""Tests an encounter's turn order, rounds and combatants."""

import pytest

from tabard.referee import encounter_views
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker
from tests.support.worlds.in_memory import raises_refusal


def to_blows(game):
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])


def listed(game, seat=GM):
    """Names in order; a star marks whose turn it is."""
    view = game.view(seat)
    rows = sorted(view["combatants"].values(), key=lambda combatant: combatant["place"])
    return [view["tokens"][row["token"]]["name"] + "*" * row["current"] for row in rows]


def change(game, *tokens, **fields):
    ids = [
        id for id, combatant in game.view(GM)["combatants"].items() if combatant["token"] in tokens
    ]
    game.do(GM, "combatants.update", ids=ids, **fields)
    return ids


@pytest.fixture
def duel(game):
    game.begin()
    to_blows(game)
    return game


def test_turns_go_by_initiative_and_the_last_begins_a_new_round(duel):
    assert listed(duel) == ["Ada*", "Bo", "Cur"]
    duel.next(ANNE)
    assert listed(duel, SPECTATOR) == ["Ada", "Bo*", "Cur"]
    duel.next(ELOI), duel.next(GM)
    assert (duel.encounter()["round"], duel.encounter()["phase"]) == (2, "stances")


def test_only_the_gm_or_whoever_has_the_turn_ends_it_and_only_once(duel):
    now = {key: duel.encounter(ANNE)[key] for key in ("id", "turn")}
    assert duel.encounter(ELOI)["turn"] is None
    with raises_refusal("turn_not_yours"):
        duel.do(ELOI, "encounter.next", **now)
    duel.do(ANNE, "encounter.next", **now)
    with raises_refusal("turn_passed"):
        duel.do(GM, "encounter.next", **now)


def test_nothing_moves_on_while_a_question_is_open(duel):
    duel.strike(ANNE, duel.ada, duel.bo, [1, 1])
    assert duel.encounter(ANNE)["next"] is None
    with raises_refusal("prompts_open"):
        duel.next(ANNE)


def test_an_encounter_is_the_gms_secret_until_it_begins(game):
    watching = DeltaChecker(game)
    game.fight("duel", [game.ada, game.cur])
    assert watching.check()[ANNE] == []


@pytest.mark.rule(10)
@pytest.mark.parametrize("how", ["token", "combatant"])
def test_a_hidden_combatant_leaves_no_trace_in_the_order_the_totals_or_the_marks(duel, how):
    duel.do(GM, "actor.update", id=duel.view(GM)["tokens"][duel.cur]["actor"], team="party")
    if how == "token":
        duel.do(GM, "token.update", id=duel.cur, hidden=True)
    change(duel, duel.cur, initiative=4.5, hidden=how == "combatant")
    duel.next(ANNE)
    assert (listed(duel), listed(duel, ANNE)) == (["Ada", "Cur*", "Bo"], ["Ada", "Bo"])
    view = duel.view(ANNE)
    assert sorted(combatant["place"] for combatant in view["combatants"].values()) == [0, 1]
    assert duel.cur not in repr([view["encounters"], view["combatants"]])
    assert [duel.encounter(seat)["sides"][0]["value"] for seat in (GM, ANNE)] == [24, 18]


def test_an_enemys_initiative_and_strength_are_unknown(duel):
    assert [side["value"] for side in duel.encounter(ANNE)["sides"]] == [None, 18]
    initiatives = {
        combatant["token"]: combatant["initiative"]
        for combatant in duel.view(ANNE)["combatants"].values()
    }
    assert initiatives == {duel.ada: 5, duel.bo: 4, duel.cur: None}


def test_a_group_takes_one_turn_together(duel):
    duel.next()
    change(duel, duel.bo, duel.cur, group="Pack")
    assert listed(duel) == ["Ada", "Bo*", "Cur*"]
    duel.next(ELOI)
    assert duel.encounter()["round"] == 2


def test_the_turn_passes_over_whoever_is_out_or_gone(duel):
    duel.place(duel.actor("duellist", "Dee", skill=1))
    dee = next(id for id, token in duel.view(GM)["tokens"].items() if token["name"] == "Dee")
    duel.do(GM, "encounter.join", id=duel.encounter()["id"], tokens=[dee])
    duel.edit(duel.bo, life=0)
    duel.do(GM, "token.delete", id=duel.ada)
    assert listed(duel) == ["Bo", "Cur*", "Dee"]


def test_the_gm_gives_the_turn_to_anyone_and_nobody_loses_theirs(duel):
    duel.do(GM, "combatant.call", id=change(duel, duel.cur)[0])
    assert listed(duel) == ["Ada", "Bo", "Cur*"]
    duel.next()
    assert listed(duel) == ["Ada*", "Bo", "Cur"]


def test_a_condition_lasts_its_rounds_and_then_expires(duel):
    timers = {"stunned": 0, "burning": 1}
    duel.do(GM, "token.update", id=duel.bo, conditions=["prone", *timers], timers=timers)
    duel.next(whole_phase=True)
    assert duel.view(SPECTATOR)["tokens"][duel.bo]["conditions"] == ["prone", "burning"]
    to_blows(duel)
    assert duel.view(SPECTATOR)["tokens"][duel.bo]["conditions"] == ["prone"]


def test_players_cannot_move_their_tokens_in_a_phase_that_holds_them(game):
    game.begin()
    with raises_refusal("token_held", name="Ada"):
        game.do(ANNE, "token.move", id=game.ada, x=9, y=9)
    with raises_refusal("token_held", name="Ada"):
        game.do(ANNE, "token.update", id=game.ada, facing=90)
    to_blows(game)
    game.do(ANNE, "token.move", id=game.ada, x=9, y=9)


def test_it_ends_by_its_own_rule_and_then_takes_no_more_commands(duel):
    duel.edit(duel.bo, life=0), duel.edit(duel.cur, life=0)
    assert duel.word(duel.encounter(SPECTATOR)["outcome"]) == "Ada wins"
    with raises_refusal("encounter_ended"):
        duel.next()


def test_deleting_its_scene_takes_the_encounter_its_combatants_and_its_prompts(game):
    game.begin()
    game.do(GM, "scene.delete", id=game.map)
    assert [len(game.state.records(name)) for name in ("encounters", "combatants", "prompts")] == [
        0
    ] * 3


def test_a_token_cannot_join_twice_or_without_a_fitting_sheet(duel):
    id = duel.encounter()["id"]
    with raises_refusal("encounter_twice", name="Ada"):
        duel.do(GM, "encounter.join", id=id, tokens=[duel.ada])
    with raises_refusal("combatant_unfit", name="Barrel"):
        duel.do(GM, "encounter.join", id=id, tokens=[duel.token(duel.map, "Barrel")])


def test_a_player_cannot_rewrite_a_fighter_of_an_encounter_that_seals_its_sheets(duel):
    with raises_refusal("sheet_sealed"):
        duel.do(ANNE, "actor.update", id=duel.view(ANNE)["tokens"][duel.ada]["actor"], size=60)
    duel.do(GM, "encounter.end", id=duel.encounter()["id"])
    duel.edit(duel.ada, ANNE, skill=6)


def test_moving_a_bystander_draws_no_board_and_moving_a_fighter_does(duel):
    barrel = duel.token(duel.map, "Barrel")
    redrawn = []
    for token in (barrel, duel.ada):
        before = duel.state
        duel.do(GM, "token.move", id=token, x=7, y=7)
        redrawn.append(encounter_views.may_differ(before, duel.state, duel.log[-1].touched))
    assert redrawn == [False, True]


def test_how_an_encounter_was_set_up_is_for_the_gms_alone(game):
    game.fight("duel", [game.ada, game.cur], stake="The crown")
    game.next()
    assert [game.encounter(seat)["values"] for seat in (GM, ANNE)] == [{"stake": "The crown"}, {}]


def test_a_player_ends_their_own_turn_and_neither_skips_nor_previews_the_rest(duel):
    with raises_refusal("gm_only"):
        duel.next(ANNE, whole_phase=True)
    with raises_refusal("gm_only"):
        duel.query(ANNE, "encounter.preview", **{k: duel.encounter()[k] for k in ("id", "turn")})
