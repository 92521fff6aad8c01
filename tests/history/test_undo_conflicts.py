"""Tests when later entries block an undo, and what is offered instead."""

from contextlib import suppress

import pytest

from tabard.history.reference_checks import integrity_violations
from tabard.history.undo_reversal import MAX_BLOCKING_ENTRIES
from tabard.referee.world_access import RefereeWorld
from tabard.testing import ANNE, ELOI, GM
from tabard_protocol import Refusal
from tests.support.random_commands.generator import play_random_session
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import do_and_get_seq, undoable_records


@pytest.mark.parametrize("seed", range(3))
def test_no_undo_that_is_accepted_leaves_a_reference_dangling(seed):
    accepted = 0
    for play in play_random_session(seed, 200):
        with suppress(Refusal):
            play.do(GM, "history.undo", seq=max(1, play.state.seq - play.state.seq * 7 % 23))
            accepted += 1
        assert integrity_violations(RefereeWorld(play.system, play.state)) == set()
    assert accepted > 15


@pytest.mark.rule(22)
def test_a_refusal_names_the_entry_that_depends_on_it_and_offers_a_gm_the_rewind(play):
    first = do_and_get_seq(play, ANNE, "token.move", id=play.ada, x=2, y=1)
    second = do_and_get_seq(play, GM, "token.move", id=play.ada, x=3, y=1)
    play.do(GM, "token.update", id=play.ada, facing=90)
    with raises_refusal("undo_conflict_gm", seq=second, what="Moved: Ada", rewind=first - 1):
        play.do(GM, "history.undo", seq=first)
    with raises_refusal("undo_conflict", seq=second):
        play.do(ANNE, "history.undo", seq=first)
    play.do(GM, "history.undo", seq=second)
    play.do(ANNE, "history.undo", seq=first)
    assert play.at(play.ada) == (1, 1)


def test_a_refusal_does_not_name_an_entry_that_its_reader_never_saw(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(GM, "token.update", id=play.ada, hidden=True)
    play.do(GM, "token.move", id=play.ada, x=7, y=1)
    with raises_refusal("undo_conflict_unseen") as caught:
        play.do(ANNE, "history.undo")
    assert caught.value.values == {}


def test_a_refusal_does_not_name_a_withheld_entry(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    slip = do_and_get_seq(play, GM, "token.move", id=play.ada, x=7, y=1)
    play.do(GM, "history.withhold", first=slip, last=slip)
    with raises_refusal("undo_conflict_unseen"):
        play.do(ANNE, "history.undo")


def test_nothing_is_taken_from_under_what_refers_to_it_or_put_back_on_nothing(play):
    cave = play.scene(active=False)
    made = play.state.seq
    bat = play.token(cave, "Bat")
    with raises_refusal("undo_conflict_gm", seq=made + 1):
        play.do(GM, "history.undo", seq=made)
    removed = do_and_get_seq(play, GM, "token.delete", id=bat)
    play.do(GM, "scene.delete", id=cave)
    with raises_refusal("undo_conflict_gm", seq=removed + 1):
        play.do(GM, "history.undo", seq=removed)


@pytest.mark.rule(22)
def test_inside_an_encounter_the_last_goes_first_but_moves_hold_nothing_up(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    stepped = do_and_get_seq(game, ANNE, "token.move", id=game.ada, x=1, y=4)
    game.do(ELOI, "token.move", id=game.bo, x=2, y=4)
    game.do(ANNE, "history.undo", seq=stepped)
    fled = do_and_get_seq(game, ANNE, "token.move", id=game.ada, x=1, y=9)
    game.next(ANNE)
    with raises_refusal("undo_conflict", seq=fled + 1):
        game.do(ANNE, "history.undo", seq=fled)
    for _ in range(2):
        game.do(ANNE, "history.undo")
    assert game.view(ANNE)["tokens"][game.ada]["y"] == 1.5


def test_a_wound_holds_up_the_undo_of_another_in_the_same_fight(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    game.settings(npcs_answer=True)
    fled = do_and_get_seq(game, ELOI, "token.move", id=game.bo, x=1, y=9)
    game.strike(ANNE, game.ada, game.cur, [1, 2])
    with raises_refusal("undo_conflict_gm", seq=fled + 1, what="Ada strikes Cur"):
        game.do(GM, "history.undo", seq=fled)


def test_the_entry_named_is_the_one_that_changed_that_very_value(hero):
    first, second, _ = hero.spend("Life", 5), hero.spend("Life", 4), hero.spend("Mana", 1)
    with raises_refusal("undo_conflict_gm", seq=second):
        hero.do(GM, "history.undo", seq=first)


@pytest.mark.parametrize("since", ["item.add", "token.delete"])
def test_what_only_repeats_a_sheet_holds_up_no_undo_of_it(hero, since):
    hurt = hero.spend("Life", 5)
    added = {"actor": hero.ada, "kind": "resource", "name": "Luck"}
    hero.do(GM, since, **added if since == "item.add" else {"id": hero.token_id})
    hero.do(GM, "history.undo", seq=hurt)
    assert hero.item(hero.ada, "Life")["values"]["value"] == 9


def test_a_position_is_one_fact(play):
    across = do_and_get_seq(play, GM, "token.move", id=play.ada, x=5, y=1)
    down = do_and_get_seq(play, GM, "token.move", id=play.ada, x=5, y=5)
    with raises_refusal("undo_conflict_gm", seq=down):
        play.do(GM, "history.undo", seq=across)


def test_no_undo_puts_a_token_in_two_fights(game):
    game.begin()
    ended = do_and_get_seq(game, GM, "encounter.end", id=game.encounter()["id"])
    game.fight("duel", [game.ada, game.bo])
    with raises_refusal("undo_conflict_gm", seq=ended + 1):
        game.do(GM, "history.undo", seq=ended)


def test_a_fighter_removed_during_the_set_up_cannot_slip_back_in_once_it_has_begun(game):
    game.fight("duel", [game.cur, game.bo, game.ada])
    game.do(ANNE, "token.delete", id=game.ada)
    game.next()
    with raises_refusal("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


def test_a_turn_cannot_be_taken_back_once_the_next_fighter_has_rolled_and_missed(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    game.next(ANNE)
    game.strike(ELOI, game.bo, game.ada, [6])
    with raises_refusal("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


@pytest.mark.rule(22)
def test_a_refusal_lists_all_that_stands_in_the_way_and_one_entry_undoes_just_that(play):
    before = play.state
    cave = play.scene(active=False)
    made = play.state.seq
    bat = play.token(cave, "Bat")
    play.do(ANNE, "chat.send", text="Unrelated")
    moved = do_and_get_seq(play, GM, "token.move", id=bat, x=3, y=3)
    after, listed = play.state, f"{made + 1} {moved}"
    with raises_refusal("undo_conflict_gm", target=made, count=2, through=moved, entries=listed):
        play.do(GM, "history.undo", seq=made)
    assert do_and_get_seq(play, GM, "history.undo", seq=made, through=moved) == moved + 1
    assert undoable_records(play.state) == undoable_records(before)
    assert [message["retracted"] for message in play.view(GM)["messages"].values()] == [False]
    with raises_refusal("undo_done"):
        play.do(GM, "history.undo", seq=moved)
    play.do(GM, "history.redo")
    assert undoable_records(play.state) == undoable_records(after)


def test_what_was_done_after_the_offer_is_not_undone_unasked(play):
    first, second, third = (
        do_and_get_seq(play, GM, "token.move", id=play.ada, x=x, y=1) for x in (2, 3, 4)
    )
    with raises_refusal("undo_conflict_gm", count=2, through=third):
        play.do(GM, "history.undo", seq=first, through=second)


def test_a_player_is_offered_the_others_only_if_they_could_undo_each(play):
    first, second = (
        do_and_get_seq(play, ANNE, "token.move", id=play.ada, x=x, y=1) for x in (2, 3)
    )
    with raises_refusal("undo_conflict", count=1, through=second):
        play.do(ANNE, "history.undo", seq=first)
    pushed = do_and_get_seq(play, GM, "token.move", id=play.ada, x=4, y=1)
    with raises_refusal("undo_conflict") as caught:
        play.do(ANNE, "history.undo", seq=first, through=pushed)
    assert caught.value.values.keys() == {"seq", "what"}
    play.do(GM, "history.undo")
    play.do(ANNE, "history.undo", seq=first, through=second)
    assert play.at(play.ada) == (1, 1)


def test_too_many_blocking_entries_leave_only_the_rewind(play):
    first, *_ = (
        do_and_get_seq(play, GM, "token.move", id=play.ada, x=2 + n / 10, y=1)
        for n in range(MAX_BLOCKING_ENTRIES + 2)
    )
    with raises_refusal("undo_conflict_gm", rewind=first - 1) as caught:
        play.do(GM, "history.undo", seq=first, through=play.state.seq)
    assert "through" not in caught.value.values
    play.do(GM, "history.undo", seq=first + 1, through=play.state.seq)
    assert play.at(play.ada) == (2, 1)


def test_a_turn_and_the_rolls_since_are_undone_together_and_the_table_is_told_once(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    before = game.state
    game.next(ANNE)
    game.strike(ELOI, game.bo, game.ada, [6])
    game.next(ELOI)
    game.do(GM, "history.undo", seq=before.seq + 1, through=game.state.seq)
    assert undoable_records(game.state) == undoable_records(before)
    assert [message.body.card.title.key for message in game.log[-1].messages] == [
        "history.roll_undone"
    ]


@pytest.mark.parametrize("seed", range(3))
def test_an_undo_with_its_blocking_entries_leaves_nothing_dangling_and_is_redone_whole(seed):
    several = 0
    for play in play_random_session(seed, 200):
        before, target = play.state, max(1, play.state.seq - play.state.seq * 7 % 23)
        with suppress(Refusal):
            play.do(GM, "history.undo", seq=target, through=before.seq)
        if play.state is not before:
            several += play.log[-1].flips != (target, target + 1)
            assert integrity_violations(RefereeWorld(play.system, play.state)) == set()
            play.do(GM, "history.undo", seq=play.state.seq)
            assert undoable_records(play.state) == undoable_records(before)
    assert several > 5
