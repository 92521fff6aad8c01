"""Tests prompts: who answers them, their defaults and their deadlines."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, DeltaChecker
from tests.support.worlds.in_memory import raises_refusal


@pytest.mark.rule(20)
def test_a_prompt_survives_a_reload_and_is_answered_once_by_the_right_seat(game):
    game.strike(ANNE, game.ada, game.bo, [1, 3])
    game.reload()
    (prompt,) = game.prompts(ELOI)
    with raises_refusal("prompt_not_found"):
        game.do(ANNE, "prompt.answer", [], id=prompt["id"])
    with raises_refusal("argument_choice", field="how"):
        game.answer(ELOI, [], how="fly")
    game.answer(ELOI, [1], how="duck")
    assert game.sheet(game.bo)["life"] == 5
    with raises_refusal("prompt_not_found"):
        game.do(ELOI, "prompt.answer", [], id=prompt["id"], values={"how": "duck"})


def test_the_gm_answers_for_anyone(game):
    game.strike(ANNE, game.ada, game.bo, [1, 3])
    game.answer(GM, [2], how="duck")
    assert (game.sheet(game.bo)["life"], game.prompts(ELOI)) == (8, [])


def test_npcs_can_answer_by_default_within_the_same_entry_and_players_never_do(game):
    game.settings(npcs_answer=True)
    game.strike(ANNE, game.ada, game.cur, [1, 4])
    assert [game.read(ANNE, index)[0] for index in (0, 1)] == ["Ada strikes Cur", "Cur has ? left"]
    assert game.view(GM)["tokens"][game.cur]["bars"][0]["value"] == 2
    game.strike(GM, game.cur, game.ada, [1, 4])
    assert len(game.prompts(ANNE)) == 1


@pytest.mark.rule(20)
def test_secret_answers_reach_nobody_else_until_the_last_is_in(game):
    game.begin()
    watching, id = DeltaChecker(game), game.prompts(ANNE)[0]["id"]
    game.answer(ANNE, boast="Tremble")
    sent = watching.check()
    assert sent[ELOI] == sent[SPECTATOR] == [("patch", "prompts", id, {"answered": True})]
    with raises_refusal("prompt_answered"):
        game.do(ANNE, "prompt.answer", id=id, values={"boast": "Again"})
    game.reload()
    game.answer(ELOI, boast="Yield")
    game.answer(GM, boast="Grr")
    assert [game.read(SPECTATOR, n)[0] for n in range(3)] == [
        "Ada: Tremble",
        "Bo: Yield",
        "Cur: Grr",
    ]


def test_an_answer_keeps_to_the_prompts_own_choices_and_bounds(game):
    game.do(GM, "token.update", id=game.cur, hidden=True)
    game.begin()
    _, steps, rival = game.prompts(ANNE)[0]["fields"]
    assert (steps["high"], rival["options"]) == (2, [{"value": game.bo, "label": "Bo"}])
    with raises_refusal("argument_too_large", field="steps", limit=2):
        game.answer(ANNE, steps=3)
    with raises_refusal("argument_invalid", field="rival"):
        game.answer(ANNE, rival=game.ada)
    with raises_refusal("target_not_found"):
        game.answer(ANNE, rival=game.cur)


def test_deleting_the_last_one_awaited_reveals_the_others_answers(game):
    game.begin()
    game.answer(ANNE), game.answer(ELOI)
    game.do(GM, "token.delete", id=game.cur)
    assert game.encounter()["phase"] == "blows"


@pytest.mark.rule(20)
def test_a_players_prompt_takes_its_default_at_its_deadline_and_not_before(game):
    game.settings(prompt_seconds=2)
    game.strike(ANNE, game.ada, game.cur, [1, 1])
    assert game.rules.next_scheduled_command(game.state) is None
    game.strike(ANNE, game.ada, game.bo, [1, 3])
    scheduled = game.rules.next_scheduled_command(game.state)
    assert scheduled.time == game.prompts(ELOI)[0]["deadline"] == game.log[-1].time + 2000
    with raises_refusal("prompt_not_due"):
        game.do(GM, scheduled.name, **scheduled.args)
    game.do(GM, scheduled.name, **scheduled.args)
    assert (game.sheet(game.bo)["life"], game.rules.next_scheduled_command(game.state)) == (5, None)


def test_a_player_cannot_slip_away_from_a_hit_while_it_waits_for_their_answer(game):
    game.strike(GM, game.cur, game.ada, [1, 3])
    token = game.view(ANNE)["tokens"][game.ada]
    ada, blade = token["actor"], game.item(game.ada, "Épée")["id"]
    for code, command, args in [
        ("token_in_play", "token.delete", {"id": game.ada}),
        ("token_in_play", "token.update", {"id": game.ada, "conditions": ["dead"]}),
        (
            "sheet_sealed",
            "token.update",
            {"id": game.ada, "bars": [token["bars"][0] | {"value": 50}]},
        ),
        ("sheet_sealed", "actor.update", {"id": ada, "values": {"life": 50}}),
        ("sheet_sealed", "actor.delete", {"id": ada}),
        ("sheet_sealed", "item.remove", {"actor": ada, "id": blade}),
    ]:
        with raises_refusal(code, name="Ada"):
            game.do(ANNE, command, **args)
    game.do(ANNE, "actor.update", id=ada, notes="Ouch")
    game.answer(ANNE)
    game.edit(game.ada, ANNE, life=50)


def test_a_token_that_gets_its_own_copy_meanwhile_takes_the_hit_itself(game):
    cur = game.view(GM)["tokens"][game.cur]["actor"]
    game.strike(ANNE, game.ada, game.cur, [1, 3])
    game.do(GM, "token.update", id=game.cur, linked=False)
    game.answer(GM)
    assert [game.sheet(id)["life"] for id in (cur, game.cur)] == [6, 3]


def test_the_gm_is_told_of_a_question_that_its_default_no_longer_answers(game):
    game.settings(gm_rolls=True)
    game.strike(ANNE, game.ada, game.cur, [])
    game.edit(game.cur, life=0)
    game.do(GM, "prompts.default", ids=[game.prompts()[0]["id"]])
    assert game.read(GM)[0] == "“strike” could not be answered by default, and was dropped."
    assert game.cards(ANNE) == game.prompts() == []


@pytest.mark.rule(10, 20)
def test_others_learn_who_is_awaited_and_nothing_of_the_question(game):
    game.begin()
    (curs,) = (
        prompt for prompt in game.view(ANNE)["prompts"].values() if prompt["token"] == game.cur
    )
    told = [curs[key] for key in ("name", "mine", "actor", "text", "action", "fields")]
    assert told == ["Cur", False, None, None, None, []]
    assert game.prompts(ANNE)[0]["text"] is not None


def test_a_default_that_is_a_hidden_token_is_not_shown(game):
    game.do(GM, "token.update", id=game.cur, hidden=True)
    game.begin()
    defaults = [game.prompts(seat)[0]["fields"][2]["default"] for seat in (GM, ANNE)]
    assert defaults == [game.cur, None]


def test_a_player_cannot_set_the_numbers_of_their_answer(game):
    game.strike(GM, game.cur, game.ada, [1, 3])
    with raises_refusal("gm_only"):
        game.answer(ANNE, [], overrides={"die": 2}, how="duck")
