"""Tests undoing the removal of a fighter from an encounter."""

import pytest

from tabard.history.reference_checks import integrity_violations
from tabard.referee.world_access import RefereeWorld
from tabard.testing import ANNE, ELOI, GM, DeltaChecker, Game
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import do_and_get_seq, undoable_records


@pytest.fixture
def fight():
    """Ada, the boss and Bo, in that order and on Ada's turn. The boss has 4 life of 9."""
    game = Game("generic")
    items = [("resource", "Life", {"value": 9, "max": 9}), ("roll", "Luck", {"formula": "1d20"})]
    game.ada = game.place(game.actor("character", "Ada", ANNE, items))
    game.boss = game.place(game.actor("character", "Boss", None, items), 3.5, linked=False)
    game.bo = game.place(game.actor("character", "Bo", ELOI, items), 5.5)
    game.passer_by = game.actor("character", "Passer-by", None, items)
    game.fight("combat", [game.ada, game.boss, game.bo])
    game.next()
    for initiative, token in (30, game.ada), (20, game.boss), (10, game.bo):
        game.do(GM, "combatants.update", ids=[listing(game, token)["id"]], initiative=initiative)
    game.do(GM, "combatant.call", id=listing(game, game.ada)["id"])
    game.edit_item(game.boss, "Life", value=4)
    game.roll = lambda who: game.take(GM, "roll", who, item=game.item(who, "Luck")["id"])
    return game


def listing(game, token):
    return next(row for row in game.view(GM)["combatants"].values() if row["token"] == token)


def tracker(game):
    """The names in order, with a star for whose turn it is."""
    view = game.view(GM)
    rows = sorted(view["combatants"].values(), key=lambda row: row["place"])
    return [view["tokens"][row["token"]]["name"] + "*" * row["current"] for row in rows]


def remove(game, how):
    if how == "token":
        return do_and_get_seq(game, GM, "token.delete", id=game.boss)
    return do_and_get_seq(game, GM, "combatants.remove", ids=[listing(game, game.boss)["id"]])


@pytest.mark.rule(22)
@pytest.mark.parametrize("how", ["token", "combatant"])
def test_a_removed_boss_returns_with_its_wounds_and_its_place_after_turns_have_passed(fight, how):
    removed, checker = remove(fight, how), DeltaChecker(fight)
    for _ in range(3):
        fight.next()
    fight.do(GM, "history.undo", seq=removed)
    checker.check()
    assert (tracker(fight), fight.encounter()["round"]) == (["Ada", "Boss", "Bo*"], 2)
    assert fight.item(fight.boss, "Life")["values"]["value"] == 4
    fight.next()
    assert (tracker(fight), fight.encounter()["round"]) == (["Ada", "Boss*", "Bo"], 2)


@pytest.mark.parametrize("who", ["passer_by", "bo"])
def test_a_boss_deleted_on_its_turn_gets_that_turn_back_if_there_have_only_been_rolls(fight, who):
    fight.next()
    before, removed = fight.state, remove(fight, "token")
    fight.roll(getattr(fight, who))
    fight.do(GM, "history.undo", seq=removed)
    assert undoable_records(fight.state) == undoable_records(before)
    assert tracker(fight) == ["Ada", "Boss*", "Bo"]


def test_a_boss_deleted_on_its_turn_does_not_turn_back_a_fight_that_has_gone_on(fight):
    fight.next()
    removed = remove(fight, "token")
    fight.next()
    fight.do(GM, "history.undo", seq=removed)
    assert (tracker(fight), fight.encounter()["round"]) == (["Ada*", "Boss", "Bo"], 2)


def test_a_deletion_that_was_redone_can_be_undone_turns_later(fight):
    remove(fight, "token")
    fight.do(GM, "history.undo")
    redone = do_and_get_seq(fight, GM, "history.redo")
    fight.next()
    fight.do(GM, "history.undo", seq=redone)
    assert tracker(fight) == ["Ada", "Boss", "Bo*"]


def test_a_fighters_deleted_sheet_returns_after_a_turn(fight):
    sheet = fight.view(GM)["tokens"][fight.bo]["actor"]
    removed = do_and_get_seq(fight, GM, "actor.delete", id=sheet)
    fight.next()
    fight.do(GM, "history.undo", seq=removed)
    assert fight.view(GM)["tokens"][fight.bo]["actor"] == sheet


def test_a_boss_returns_to_the_map_when_its_fight_is_gone(fight):
    removed = remove(fight, "token")
    fight.do(GM, "encounter.delete", id=fight.encounter()["id"])
    fight.do(GM, "history.undo", seq=removed)
    assert (tracker(fight), fight.item(fight.boss, "Life")["values"]["value"]) == ([], 4)


def test_a_boss_does_not_return_to_a_scene_that_is_gone_unless_that_returns_too(fight):
    removed = remove(fight, "token")
    razed = do_and_get_seq(fight, GM, "scene.delete", id=fight.map)
    with raises_refusal("undo_conflict_gm", seq=razed, through=razed):
        fight.do(GM, "history.undo", seq=removed)


def test_a_fighter_deleted_before_the_start_rolls_initiative_as_it_returns():
    game = Game("generic")
    ada, boss = (game.token(game.map, name, x) for name, x in (("Ada", 1.5), ("Boss", 3.5)))
    game.fight("combat", [ada, boss])
    removed = do_and_get_seq(game, GM, "token.delete", id=boss)
    game.next(faces=[12])
    game.do(GM, "history.undo", [17], seq=removed)
    assert (tracker(game), listing(game, boss)["initiative"]) == (["Boss", "Ada*"], 17)


def test_a_roll_after_the_end_of_a_fight_does_not_hold_up_the_undo_of_that_end(fight):
    ended = do_and_get_seq(fight, GM, "encounter.end", id=fight.encounter()["id"])
    fight.roll(fight.passer_by)
    fight.do(GM, "history.undo", seq=ended)
    assert tracker(fight) == ["Ada*", "Boss", "Bo"]


def test_a_fighters_question_returns_only_while_the_fight_waits_at_that_point(game):
    game.begin()
    asked = {prompt["token"]: prompt["id"] for prompt in game.prompts()}
    removed = do_and_get_seq(game, GM, "token.delete", id=game.bo)
    game.do(GM, "prompts.default", ids=[asked[game.ada]])
    game.do(GM, "history.undo", seq=removed)
    assert [prompt["id"] for prompt in game.prompts(ELOI)] == [asked[game.bo]]

    removed = do_and_get_seq(game, GM, "token.delete", id=game.bo)
    game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in game.prompts()])
    game.do(GM, "history.undo", seq=removed)
    assert (game.prompts(), listing(game, game.bo)["out"]) == ([], False)


@pytest.mark.parametrize("system", ["etoiles", "starwars", "polaris", "systotem"])
@pytest.mark.parametrize("away", [1, 2, 5])
def test_a_systems_battle_plays_on_with_a_fighter_that_has_been_away(system, away):
    game = Game(system, scene=False)
    game.build(game.system.demos[0])

    def play_on(steps):
        for _ in range(steps):
            if asked := game.prompts():
                game.do(GM, "prompts.default", ids=[prompt["id"] for prompt in asked])
            elif not game.encounter()["ended"]:
                game.next()

    play_on(away)
    token = max(game.view(GM)["combatants"].values(), key=lambda row: row["place"])["token"]
    sheet, removed = game.sheet(token), do_and_get_seq(game, GM, "token.delete", id=token)
    play_on(away)
    checker = DeltaChecker(game)
    game.do(GM, "history.undo", seq=removed)
    assert (game.sheet(token), listing(game, token)["token"]) == (sheet, token)
    assert integrity_violations(RefereeWorld(game.system, game.state)) == set()
    play_on(8)
    checker.check()
