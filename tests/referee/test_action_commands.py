"""Tests taking a rule system's actions, and what each reader learns of them."""

import pytest

from tabard.referee.plan_execution import PlannedAct
from tabard.rules import Act, Plan, World
from tabard.rules.redactor import Redactor
from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker
from tests.support.worlds.in_memory import raises_refusal


def preview(game, seat, who, target, **args):
    item = game.item(who, "Épée")["id"]
    return game.preview(seat, "strike", who, item=item, target=target, **args)


@pytest.mark.rule(19)
def test_each_reader_gets_the_numbers_that_they_may_know_and_nothing_worked_out_from_others(game):
    game.strike(ANNE, game.ada, game.cur, [6])
    assert game.read(GM) == ["Ada strikes Cur", "Margin -2 | die 6 | skill 5 | guard 1"]
    assert game.read(ANNE) == ["Ada strikes Cur", "Margin ? | die 6 | skill 5 | guard ?"]
    assert game.read(ELOI) == game.read(ANNE)
    assert game.read(SPECTATOR) == ["Ada strikes Cur", "Margin ? | die 6 | skill ? | guard ?"]


@pytest.mark.rule(19)
def test_the_odds_are_exact_and_absent_when_they_would_give_a_secret_away(game):
    assert preview(game, GM, game.ada, game.cur)["chance"] == [2, 3]
    assert preview(game, ANNE, game.ada, game.bo)["chance"] == [5, 6]
    veiled = preview(game, ANNE, game.ada, game.cur)
    assert (veiled["chance"], veiled["veiled"]) == (None, True)
    game.edit(game.cur, guard=3)
    assert preview(game, ANNE, game.ada, game.cur) == veiled


@pytest.mark.rule(19)
def test_a_hidden_attacker_is_not_named_and_its_shot_is_not_drawn(game):
    game.do(GM, "token.update", id=game.cur, hidden=True)
    watching = DeltaChecker(game)
    game.strike(GM, game.cur, game.ada, [1, 2])
    sent = watching.check()
    assert game.read(ANNE)[0] == "someone unseen strikes Ada"
    assert game.word(game.prompts(ANNE)[0]["text"]) == "someone unseen strikes Ada"
    for seat in (ANNE, SPECTATOR):
        assert "Cur" not in repr(sent[seat])
        assert game.cur not in repr(sent[seat])
    assert len(game.cards(GM)[-1]["marks"]) == 1


@pytest.mark.rule(19)
def test_a_card_about_hidden_tokens_alone_reaches_only_the_gms(game):
    game.do(GM, "tokens.update", updates=[{"id": id, "hidden": True} for id in (game.cur, game.bo)])
    watching = DeltaChecker(game)
    game.strike(GM, game.cur, game.bo, [6])
    assert watching.check()[ANNE] == []
    assert [message["mode"] for message in game.view(GM)["messages"].values()] == ["gm"]


@pytest.mark.parametrize(
    ("mode", "readers"), [("gm", [GM, ANNE]), ("blind", [GM]), ("self", [GM, ANNE])]
)
def test_an_action_can_be_rolled_in_private(game, mode, readers):
    game.strike(ANNE, game.ada, game.bo, [6], mode=mode)
    assert [seat for seat in (GM, ANNE, ELOI, SPECTATOR) if game.cards(seat)] == readers


def test_what_follows_from_a_secret_action_is_as_secret_unless_a_player_is_asked(game):
    dog = game.place(game.actor("duellist", "Dog"), 9.5)
    for target in (dog, game.ada):
        game.strike(GM, game.cur, target, [1, 1], mode="blind")
        game.answer(GM)
    assert [game.word(card["title"]) for card in game.cards(ANNE)] == ["Ada has 9 left"]


def test_the_gm_overrides_an_input_or_a_die_and_the_card_and_the_log_say_so(game):
    assert preview(game, GM, game.ada, game.cur, overrides={"guard": 4})["chance"] == [1, 6]
    game.strike(GM, game.ada, game.cur, [], overrides={"guard": 4, "die": 2})
    assert game.read(GM)[1:] == [
        "Margin -1 | die 2 | skill 5 | guard 4",
        "Set by the GM: | guard 4 | die 2",
    ]
    assert game.read(ANNE)[2] == "Set by the GM: | guard ? | die 2"
    assert "numbers.overridden" in [event.name for event in game.log[-1].events]


def test_an_override_is_refused_from_a_player_or_if_it_makes_no_sense(game):
    with raises_refusal("gm_only"):
        game.strike(ANNE, game.ada, game.cur, [], overrides={"die": 1})
    with raises_refusal("argument_unknown", field="overrides.luck"):
        game.strike(GM, game.ada, game.cur, [], overrides={"luck": 1})
    with raises_refusal("argument_too_large", field="overrides.die", limit=6):
        game.strike(GM, game.ada, game.cur, [], overrides={"die": 7})


def test_a_bad_action_is_refused_with_its_cause_before_any_die(game):
    def refuses(code, seat, who, target):
        with raises_refusal(code):
            game.strike(seat, who, target, [])

    refuses("not_owner", ELOI, game.ada, game.cur)
    refuses("read_only", SPECTATOR, game.ada, game.cur)
    refuses("target_unfit", ANNE, game.ada, game.ada)
    refuses("target_unfit", ANNE, game.ada, game.token(game.map, "Barrel"))
    refuses("target_not_found", ANNE, game.ada, "gone")
    refuses("target_not_found", ANNE, game.ada, game.token(game.map, hidden=True))
    refuses("target_not_found", GM, game.ada, game.token(game.scene(active=False)))
    game.begin()
    refuses("wrong_phase", ANNE, game.ada, game.cur)
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    refuses("out_of_turn", ELOI, game.bo, game.cur)
    game.edit(game.cur, life=0)
    refuses("target_out", ANNE, game.ada, game.cur)
    refuses("subject_out", GM, game.cur, game.ada)
    with raises_refusal("action_unknown", name="dance"):
        game.take(ANNE, "dance", game.ada)


def test_offers_list_each_weapon_with_its_odds_or_with_why_it_cannot_be_used(game):
    (offer,) = game.offers(ANNE, game.ada, target=game.bo)
    assert (offer["item_name"], offer["preview"]["chance"]) == ("Épée", [5, 6])
    assert game.offers(ANNE, game.ada) == game.offers(ELOI, game.ada, target=game.bo) == []
    game.begin()
    (offer,) = game.offers(ANNE, game.ada, target=game.bo)
    assert (offer["preview"], offer["objection"]["code"]) == (None, "wrong_phase")


def test_when_the_gm_rolls_everything_a_players_action_and_answer_wait_for_them(game):
    game.settings(gm_rolls=True)
    game.strike(ANNE, game.ada, game.bo, [])
    assert game.prompts(ANNE) == game.cards(GM) == []
    game.answer(GM, [3], overrides={"die": 1})
    game.answer(ELOI, [], how="duck")
    with raises_refusal("prompt_answered"):
        game.do(ELOI, "prompt.answer", [], id=game.prompts(GM)[0]["id"])
    game.answer(GM, [1])
    assert game.sheet(game.bo)["life"] == 5

    game.strike(ANNE, game.ada, game.bo, [])
    game.do(GM, "prompt.decline", id=game.prompts(GM)[0]["id"])
    assert game.view(ANNE)["prompts"] == {}
    assert game.read(ANNE) == ["Declined by the GM: strike"]


@pytest.mark.rule(19)
def test_the_dice_of_a_secret_number_are_as_secret(game):
    game.strike(GM, game.cur, game.ada, [1, 3])
    game.answer(ANNE)
    rolls = [game.cards(seat)[-1]["lines"][0]["figures"][0]["roll"] for seat in (GM, ANNE)]
    assert (rolls[0]["total"], rolls[1]) == (3, None)


@pytest.mark.rule(19)
def test_a_preview_names_no_formula_from_a_sheet_that_the_asker_may_not_read(game):
    act = Act(World(game.system, game.state))
    act.die("damage", "3d8", of=act.world.token_subject(game.cur))
    shown = [
        PlannedAct(act, Plan()).preview(Redactor(game.state, s.audience)).dice for s in (GM, ANNE)
    ]
    assert shown == [{"damage": "3d8"}, {"damage": "?"}]
