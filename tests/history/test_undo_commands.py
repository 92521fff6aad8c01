"""Tests undoing and redoing commands."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, Game
from tests.support.random_commands.generator import play_random_session
from tests.support.samples.sounds import CHIME
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import do_and_get_seq, undoable_records


@pytest.mark.rule(22)
@pytest.mark.parametrize("seed", range(4))
def test_any_action_then_its_undo_restores_the_state_and_its_redo_the_action(seed):
    undone = set()
    for play in play_random_session(seed, 200):
        entry, after = play.log[-1], play.state
        before = play.past.state(entry.seq - 1)
        play.do(GM, "history.undo", seq=entry.seq)
        assert undoable_records(play.state) == undoable_records(before), entry.name
        play.do(GM, "history.undo", seq=play.state.seq)
        assert undoable_records(play.state) == undoable_records(after), entry.name
        assert play.past.flips(entry.seq, play.state.seq) == (entry.seq + 1, entry.seq + 2)
        undone.add(entry.name)
    assert len(undone) > 20


def test_undo_and_redo_walk_a_seats_own_actions_as_an_editor_does(play):
    for x in (2, 3):
        play.do(ANNE, "token.move", id=play.ada, x=x, y=1)
    play.do(ANNE, "token.move", id=play.ada, x=3, y=1)
    play.do(GM, "token.move", id=play.orc, x=9, y=9)
    walked = []
    for command in ("undo", "undo", "redo", "undo", "redo", "redo"):
        play.do(ANNE, f"history.{command}")
        walked.append(play.at(play.ada)[0])
    assert (walked, play.at(play.orc)) == ([2, 1, 2, 1, 2, 3], (9, 9))
    with raises_refusal("redo_nothing"):
        play.do(ANNE, "history.redo")
    with raises_refusal("undo_nothing"):
        play.do(ELOI, "history.undo")


def test_a_bare_undo_stops_at_the_chapter_that_a_gm_started(play):
    moved = do_and_get_seq(play, ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(GM, "chapter.start")
    with raises_refusal("undo_nothing"):
        play.do(ANNE, "history.undo")
    play.do(ANNE, "history.undo", seq=moved)
    assert play.at(play.ada) == (1, 1)


def test_a_new_action_ends_the_chance_to_redo(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(ANNE, "history.undo")
    play.do(ANNE, "chat.send", text="Hm")
    with raises_refusal("redo_nothing"):
        play.do(ANNE, "history.redo")


def test_an_entry_is_undone_once_and_must_exist(play):
    said = do_and_get_seq(play, GM, "chat.send", text="Oops")
    assert play.do(GM, "history.undo", seq=said) == {"seq": said}
    with raises_refusal("undo_done"):
        play.do(GM, "history.undo", seq=said)
    for seq in (0, 99):
        with raises_refusal("entry_not_found", seq=seq):
            play.do(GM, "history.undo", seq=seq)


@pytest.mark.rule(22)
def test_later_changes_to_other_fields_conditions_and_items_stay():
    game = Game("generic", sounds=[CHIME.name])
    items = [("resource", name, {"value": 9, "max": 9}) for name in ("Life", "Mana")]
    hero = game.actor("character", "Ada", items=items)
    token = game.place(hero)
    life, mana = (game.item(hero, name)["id"] for name in ("Life", "Mana"))
    hurt = do_and_get_seq(game, GM, "item.update", actor=hero, id=life, values={"value": 4})
    tripped = do_and_get_seq(game, GM, "token.update", id=token, conditions=["prone"])
    game.do(GM, "item.update", actor=hero, id=mana, values={"value": 1})
    game.do(GM, "token.update", id=token, conditions=["prone", "blind"], facing=90)
    twin = game.place(hero, 5)
    for seq in (hurt, tripped):
        game.do(GM, "history.undo", seq=seq)
    seen = game.view(GM)["tokens"]
    assert (seen[token]["conditions"], seen[token]["facing"]) == (["blind"], 90)
    assert [[bar["value"] for bar in seen[id]["bars"]] for id in (token, twin)] == [[9, 1]] * 2


def test_a_deleted_fighter_returns_with_its_wounds_its_condition_and_its_turn(game):
    """Scenario 8."""
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    game.edit(game.ada, life=3)
    game.do(GM, "token.update", id=game.ada, conditions=["prone"], linked=False)
    before = game.view(GM)
    assert [
        combatant["token"] for combatant in before["combatants"].values() if combatant["current"]
    ] == [game.ada]
    game.do(GM, "token.delete", id=game.ada)
    assert game.view(GM)["combatants"] != before["combatants"]
    game.do(GM, "history.undo")
    assert game.view(GM) == before


def test_fifty_tokens_move_in_one_entry_and_return_in_one_undo(play):
    """Scenario 16."""
    army = [{"scene": play.hall, "name": f"Orc {n}", "x": n, "y": 0} for n in range(50)]
    ids = play.do(GM, "tokens.create", tokens=army)["ids"]
    before = play.state
    play.do(GM, "tokens.move", moves=[{"id": id, "x": 7, "y": 7} for id in ids])
    play.do(GM, "history.undo")
    assert (undoable_records(play.state), play.state.seq) == (
        undoable_records(before),
        before.seq + 2,
    )


@pytest.mark.rule(22)
def test_a_gms_undo_of_a_roll_shows_to_those_who_saw_the_roll_and_to_no_one_else(play):
    rolled = do_and_get_seq(play, ANNE, "chat.send", text="/gmr 1d20")
    play.do(GM, "history.undo", seq=rolled)
    roll, notice = play.view(ANNE)["messages"].values()
    assert (roll["retracted"], notice["card"]["title"]["key"]) == (True, "history.roll_undone")
    assert play.view(ELOI)["messages"] == play.view(SPECTATOR)["messages"] == {}
    play.do(GM, "history.redo")
    assert [m["retracted"] for m in play.view(ANNE)["messages"].values()] == [False, True]


def test_a_question_that_comes_back_after_its_deadline_gets_a_new_one(game):
    game.settings(prompt_seconds=2)
    game.strike(ANNE, game.ada, game.bo, [1, 3])
    struck, (asked,) = game.state.seq, game.prompts(ELOI)
    game.do(GM, "chat.send", text="Tick")
    game.do(GM, "prompt.expire", id=asked["id"])
    game.do(GM, "history.undo")
    assert game.prompts(ELOI)[0]["deadline"] == game.state.time + 2000
    game.do(GM, "history.undo", seq=struck)
    assert game.prompts(ELOI) == []
    game.do(GM, "history.rewind", seq=struck)
    assert game.prompts(ELOI)[0]["deadline"] == game.state.time + 2000


@pytest.mark.parametrize("system", ["etoiles", "starwars"])
def test_a_systems_battle_is_undone_step_by_step_to_its_start_and_redone(system):
    game = Game(system, scene=False, sounds=[CHIME.name])
    game.build(game.system.demos[0])
    states = [game.state]
    while len(states) < 14 and not game.encounter()["ended"]:
        if asked := game.prompts():
            game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in asked])
        else:
            game.next()
        states.append(game.state)
    assert any(entry.faces for entry in game.log[states[0].seq :])
    with raises_refusal("undo_conflict_gm", seq=game.state.seq):
        game.do(GM, "history.undo", seq=states[3].seq)
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            game.do(GM, f"history.{command}")
            assert undoable_records(game.state) == undoable_records(state)


def test_the_first_setting_ever_changed_is_undone_without_the_second(play):
    first = do_and_get_seq(play, GM, "settings.update", values={"gm_rolls": True})
    play.do(GM, "settings.update", values={"prompt_seconds": 9})
    play.do(GM, "history.undo", seq=first)
    values = play.view(GM)["settings"]["settings"]["values"]
    assert (values.get("gm_rolls", False), values["prompt_seconds"]) == (False, 9)
