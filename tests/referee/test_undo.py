from contextlib import suppress

import pytest

from tabard.referee.references import faults
from tabard.rules.world import World
from tabard_protocol import Refusal
from tests.support.fights import Game
from tests.support.improvising import evening
from tests.support.play import ANNE, CROWD, ELOI, GM, Play, refused


def records(state, but=("explored",)):
    """An undo leaves explored ground."""
    found = state.collections.items()
    return {name: dict(held) for name, held in found if held and name not in but}


def texts(play, seat):
    return [(m["text"], m["retracted"]) for m in play.view(seat)["messages"].values()]


@pytest.fixture
def play():
    """Anne's token at (1, 1) and the GM's at (5, 5)."""
    play = Play()
    play.hall = play.scene()
    play.ada = play.token(play.hall, "Ada", 1, 1, owner=ANNE.id)
    play.orc = play.token(play.hall, "Orc", 5, 5)
    play.at = lambda id: tuple(play.view(GM)["tokens"][id][axis] for axis in "xy")
    return play


def did(play, seat, command, /, **args):
    play.do(seat, command, **args)
    return play.state.seq


@pytest.mark.rule(22)
@pytest.mark.parametrize("seed", range(4))
def test_any_action_then_its_undo_restores_the_state_and_its_redo_the_action(seed):
    undone = set()
    for play in evening(seed, 200):
        entry, after = play.log[-1], play.state
        before = play.past.state(entry.seq - 1)
        play.do(GM, "history.undo", seq=entry.seq)
        assert records(play.state) == records(before), entry.name
        play.do(GM, "history.undo", seq=play.state.seq)
        assert records(play.state) == records(after), entry.name
        assert play.past.flips(entry.seq, play.state.seq) == (entry.seq + 1, entry.seq + 2)
        undone.add(entry.name)
    assert len(undone) > 20


@pytest.mark.parametrize("seed", range(3))
def test_no_undo_that_is_accepted_leaves_a_reference_dangling(seed):
    accepted = 0
    for play in evening(seed, 200):
        with suppress(Refusal):
            play.do(GM, "history.undo", seq=max(1, play.state.seq - play.state.seq * 7 % 23))
            accepted += 1
        assert faults(World(play.system, play.state)) == set()
    assert accepted > 15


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
    with refused("redo_nothing"):
        play.do(ANNE, "history.redo")
    with refused("undo_nothing"):
        play.do(ELOI, "history.undo")


def test_a_bare_undo_stops_at_the_chapter_that_a_gm_started(play):
    moved = did(play, ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(GM, "chapter.start")
    with refused("undo_nothing"):
        play.do(ANNE, "history.undo")
    play.do(ANNE, "history.undo", seq=moved)
    assert play.at(play.ada) == (1, 1)


def test_a_new_action_ends_the_chance_to_redo(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(ANNE, "history.undo")
    play.do(ANNE, "chat.send", text="Hm")
    with refused("redo_nothing"):
        play.do(ANNE, "history.redo")


def test_an_entry_is_undone_once_and_must_exist(play):
    said = did(play, GM, "chat.send", text="Oops")
    assert play.do(GM, "history.undo", seq=said) == {"seq": said}
    with refused("undo_done"):
        play.do(GM, "history.undo", seq=said)
    for seq in (0, 99):
        with refused("entry_not_found", seq=seq):
            play.do(GM, "history.undo", seq=seq)


@pytest.mark.rule(22)
def test_later_changes_to_other_fields_conditions_and_items_stay():
    game = Game("generic")
    items = [("resource", name, {"value": 9, "max": 9}) for name in ("Life", "Mana")]
    hero = game.actor("character", "Ada", items=items)
    token = game.place(hero)
    life, mana = (game.item(hero, name)["id"] for name in ("Life", "Mana"))
    hurt = did(game, GM, "item.update", actor=hero, id=life, values={"value": 4})
    tripped = did(game, GM, "token.update", id=token, conditions=["prone"])
    game.do(GM, "item.update", actor=hero, id=mana, values={"value": 1})
    game.do(GM, "token.update", id=token, conditions=["prone", "blind"], facing=90)
    twin = game.place(hero, 5)
    for seq in (hurt, tripped):
        game.do(GM, "history.undo", seq=seq)
    seen = game.view(GM)["tokens"]
    assert (seen[token]["conditions"], seen[token]["facing"]) == (["blind"], 90)
    assert [[bar["value"] for bar in seen[id]["bars"]] for id in (token, twin)] == [[9, 1]] * 2


@pytest.mark.rule(22)
def test_a_refusal_names_the_entry_that_depends_on_it_and_offers_a_gm_the_rewind(play):
    first = did(play, ANNE, "token.move", id=play.ada, x=2, y=1)
    second = did(play, GM, "token.move", id=play.ada, x=3, y=1)
    play.do(GM, "token.update", id=play.ada, facing=90)
    with refused("undo_conflict_gm", seq=second, what="Moved: Ada", rewind=first - 1):
        play.do(GM, "history.undo", seq=first)
    with refused("undo_conflict", seq=second):
        play.do(ANNE, "history.undo", seq=first)
    play.do(GM, "history.undo", seq=second)
    play.do(ANNE, "history.undo", seq=first)
    assert play.at(play.ada) == (1, 1)


def test_a_refusal_does_not_name_an_entry_that_its_reader_never_saw(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(GM, "token.update", id=play.ada, hidden=True)
    play.do(GM, "token.move", id=play.ada, x=7, y=1)
    with refused("undo_conflict_unseen") as caught:
        play.do(ANNE, "history.undo")
    assert caught.value.values == {}


def test_a_refusal_does_not_name_a_withheld_entry(play):
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    slip = did(play, GM, "token.move", id=play.ada, x=7, y=1)
    play.do(GM, "history.withhold", first=slip, last=slip)
    with refused("undo_conflict_unseen"):
        play.do(ANNE, "history.undo")


def test_nothing_is_taken_from_under_what_refers_to_it_or_put_back_on_nothing(play):
    cave = play.scene(active=False)
    made = play.state.seq
    bat = play.token(cave, "Bat")
    with refused("undo_conflict_gm", seq=made + 1):
        play.do(GM, "history.undo", seq=made)
    removed = did(play, GM, "token.delete", id=bat)
    play.do(GM, "scene.delete", id=cave)
    with refused("undo_conflict_gm", seq=removed + 1):
        play.do(GM, "history.undo", seq=removed)


def test_a_deleted_fighter_returns_with_its_wounds_its_condition_and_its_turn(game):
    """Scenario 8."""
    game.begin()
    game.do(GM, "prompts.default", ids=[one["id"] for one in game.prompts()])
    game.edit(game.ada, life=3)
    game.do(GM, "token.update", id=game.ada, conditions=["prone"], linked=False)
    before = game.view(GM)
    assert [one["token"] for one in before["combatants"].values() if one["current"]] == [game.ada]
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
    assert (records(play.state), play.state.seq) == (records(before), before.seq + 2)


@pytest.mark.rule(22)
def test_inside_an_encounter_the_last_goes_first_but_moves_hold_nothing_up(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[one["id"] for one in game.prompts()])
    stepped = did(game, ANNE, "token.move", id=game.ada, x=1, y=4)
    game.do(ELOI, "token.move", id=game.bo, x=2, y=4)
    game.do(ANNE, "history.undo", seq=stepped)
    fled = did(game, ANNE, "token.move", id=game.ada, x=1, y=9)
    game.next(ANNE)
    with refused("undo_conflict", seq=fled + 1):
        game.do(ANNE, "history.undo", seq=fled)
    for _ in range(2):
        game.do(ANNE, "history.undo")
    assert game.view(ANNE)["tokens"][game.ada]["y"] == 1.5


def test_a_wound_holds_up_the_undo_of_another_in_the_same_fight(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[one["id"] for one in game.prompts()])
    game.settings(npcs_answer=True)
    fled = did(game, ELOI, "token.move", id=game.bo, x=1, y=9)
    game.strike(ANNE, game.ada, game.cur, [1, 2])
    with refused("undo_conflict_gm", seq=fled + 1, what="Ada strikes Cur"):
        game.do(GM, "history.undo", seq=fled)


@pytest.mark.rule(23)
def test_a_player_undoes_only_their_own_and_no_roll(play):
    moved = did(play, GM, "token.move", id=play.ada, x=2, y=1)
    with refused("undo_not_yours"):
        play.do(ANNE, "history.undo", seq=moved)
    for text in ("/r 1d20", "/br 1d20", "I hit for [[1d6]]"):
        play.do(ANNE, "chat.send", text=text)
        with refused("undo_rolled"):
            play.do(ANNE, "history.undo")


@pytest.mark.rule(23)
def test_a_player_cannot_undo_what_showed_them_a_token(play):
    play.do(GM, "scene.update", id=play.hall, vision=True)
    play.do(GM, "token.update", id=play.ada, sight=4.5)
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    play.do(ANNE, "history.undo")
    play.do(ANNE, "token.move", id=play.ada, x=4, y=1)
    with refused("undo_revealed"):
        play.do(ANNE, "history.undo")


@pytest.mark.rule(23)
def test_a_player_cannot_undo_an_edit_of_a_note_that_they_may_no_longer_edit(play):
    note = play.do(GM, "note.create", name="Map", text="North", everyone=True, open=True)["id"]
    play.do(ANNE, "note.update", id=note, base="North", text="South")
    play.do(GM, "note.update", id=note, open=False)
    with refused("undo_not_yours"):
        play.do(ANNE, "history.undo")
    play.do(GM, "history.undo")
    play.do(ANNE, "history.undo")
    assert play.view(ANNE)["notes"][note]["text"] == "North"


@pytest.mark.rule(23)
def test_a_secret_answer_can_be_taken_back_until_it_reveals_the_others(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[game.prompts()[-1]["id"]])
    game.answer(ANNE, boast="Rock")
    game.do(ANNE, "history.undo")
    game.answer(ANNE, boast="Paper")
    game.answer(ELOI, boast="Rock")
    with refused("undo_revealed"):
        game.do(ELOI, "history.undo")
    with refused("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


@pytest.mark.rule(23)
@pytest.mark.parametrize(
    ("since", "code"),
    [
        ("a wall", "wall_in_the_way"),
        ("given away", "undo_not_yours"),
        ("hidden", "token_not_found"),
    ],
)
def test_a_player_cannot_undo_a_move_that_they_could_not_now_make(play, since, code):
    play.do(ANNE, "token.move", id=play.ada, x=3, y=1)
    if since == "a wall":
        play.do(GM, "wall.create", scene=play.hall, x1=2, y1=0, x2=2, y2=9)
    else:
        change = {"hidden": True} if since == "hidden" else {"owner": ELOI.id}
        play.do(GM, "token.update", id=play.ada, **change)
    with refused(code):
        play.do(ANNE, "history.undo")


def test_an_undo_does_not_break_the_seal_on_a_sheet_or_free_a_held_token(game):
    game.edit(game.bo, ELOI, guard=2)
    edited = game.state.seq
    moved = did(game, ELOI, "token.move", id=game.bo, x=9, y=9)
    game.begin()
    with refused("sheet_sealed"):
        game.do(ELOI, "history.undo", seq=edited)
    with refused("token_held"):
        game.do(ELOI, "history.undo", seq=moved)


def test_a_player_cannot_undo_a_sheet_that_is_no_longer_theirs(game):
    game.edit(game.bo, ELOI, guard=2)
    game.do(GM, "token.update", id=game.bo, owner=ANNE.id)
    with refused("undo_not_yours"):
        game.do(ELOI, "history.undo")


@pytest.mark.rule(22)
def test_a_gms_undo_of_a_roll_shows_to_those_who_saw_the_roll_and_to_no_one_else(play):
    rolled = did(play, ANNE, "chat.send", text="/gmr 1d20")
    play.do(GM, "history.undo", seq=rolled)
    roll, notice = play.view(ANNE)["messages"].values()
    assert (roll["retracted"], notice["card"]["title"]["key"]) == (True, "history.roll_undone")
    assert play.view(ELOI)["messages"] == play.view(CROWD)["messages"] == {}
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


@pytest.mark.rule(24)
@pytest.mark.parametrize("seed", range(2))
def test_a_rewind_gives_that_entrys_world_whatever_was_undone_or_rewound_between(seed):
    *_, play = evening(seed, 150)
    lasting = ("chapters", "bookmarks", "withheld", "hotbar")

    def game(state):
        return records(state, but=lasting)

    def said(state):
        window = state.feed.window(GM.audience)
        return {id for id, one in window.items() if not (one.body.retracted or one.body.card)}

    kept = {name: play.view(GM)[name] for name in lasting}
    for turn in range(25):
        seq = (turn * 37) % (play.state.seq + 1)
        play.do(GM, "history.rewind", seq=seq)
        assert game(play.state) == game(play.past.state(seq))
        assert said(play.state) == said(play.past.state(seq))
    assert {name: play.view(GM)[name] for name in lasting} == kept


@pytest.mark.rule(24)
def test_a_rewind_of_a_rewind_and_its_undo_bring_the_abandoned_stretch_back(play):
    start = play.state.seq
    play.do(ANNE, "token.move", id=play.ada, x=2, y=1)
    end = did(play, ANNE, "chat.send", text="Here")
    play.do(GM, "history.rewind", seq=start)
    assert (play.at(play.ada), texts(play, ELOI)) == ((1, 1), [("Here", True), ("", False)])
    with refused("undo_done"):
        play.do(ANNE, "history.undo", seq=end)
    play.do(GM, "history.rewind", seq=end)
    assert (play.at(play.ada), texts(play, ELOI)[:2]) == ((2, 1), [("Here", False), ("", True)])
    play.do(GM, "history.undo")
    assert play.at(play.ada) == (1, 1)
    play.do(GM, "history.undo")
    assert (play.at(play.ada), texts(play, ELOI)[0]) == ((2, 1), ("Here", False))
    with refused("entry_not_found"):
        play.do(GM, "history.rewind", seq=99)


def test_a_rewind_cannot_be_undone_over_a_later_undo_of_what_it_brought_back(play):
    said = did(play, ANNE, "chat.send", text="Here")
    play.do(ANNE, "history.undo")
    rewound = did(play, GM, "history.rewind", seq=said)
    again = did(play, ANNE, "history.undo", seq=said)
    with refused("undo_conflict_gm", seq=again):
        play.do(GM, "history.undo", seq=rewound)


@pytest.mark.parametrize("system", ["etoiles", "starwars"])
def test_a_systems_battle_is_undone_step_by_step_to_its_start_and_redone(system):
    game = Game(system, scene=False)
    game.build(game.system.demos[0])
    states = [game.state]
    while len(states) < 14 and not game.encounter()["ended"]:
        if asked := game.prompts():
            game.do(GM, "prompts.default", ids=[one["id"] for one in asked])
        else:
            game.next()
        states.append(game.state)
    assert any(entry.faces for entry in game.log[states[0].seq :])
    with refused("undo_conflict_gm", seq=game.state.seq):
        game.do(GM, "history.undo", seq=states[3].seq)
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            game.do(GM, f"history.{command}")
            assert records(game.state) == records(state)


@pytest.fixture
def hero():
    """Anne's linked Ada, with Life and Mana at 9."""
    game = Game("generic")
    items = [("resource", name, {"value": 9, "max": 9}) for name in ("Life", "Mana")]
    game.ada = game.actor("character", "Ada", ANNE, items)
    game.piece_id = game.place(game.ada)

    def spend(name, value):
        item = game.item(game.ada, name)["id"]
        return did(game, GM, "item.update", actor=game.ada, id=item, values={"value": value})

    game.spend = spend
    return game


def test_a_token_that_comes_back_follows_its_sheet_as_it_is_now(hero):
    deleted = did(hero, ANNE, "token.delete", id=hero.piece_id)
    hero.do(GM, "actor.update", id=hero.ada, owner=ELOI.id, name="Eve", sharing="owner")
    hero.spend("Life", 2)
    with refused("undo_not_yours"):
        hero.do(ANNE, "history.undo")
    hero.do(GM, "history.undo", seq=deleted)
    token = hero.view(ELOI)["tokens"][hero.piece_id]
    assert (token["owner"], token["name"], token["bars"][0]["value"]) == (ELOI.id, "Eve", 2)
    assert hero.view(ANNE)["tokens"][hero.piece_id]["bars"] == []


def test_the_entry_named_is_the_one_that_changed_that_very_value(hero):
    first, second, _ = hero.spend("Life", 5), hero.spend("Life", 4), hero.spend("Mana", 1)
    with refused("undo_conflict_gm", seq=second):
        hero.do(GM, "history.undo", seq=first)


@pytest.mark.parametrize("since", ["item.add", "token.delete"])
def test_what_only_repeats_a_sheet_holds_up_no_undo_of_it(hero, since):
    hurt = hero.spend("Life", 5)
    added = {"actor": hero.ada, "kind": "resource", "name": "Luck"}
    hero.do(GM, since, **added if since == "item.add" else {"id": hero.piece_id})
    hero.do(GM, "history.undo", seq=hurt)
    assert hero.item(hero.ada, "Life")["values"]["value"] == 9


def test_the_first_setting_ever_changed_is_undone_without_the_second(play):
    first = did(play, GM, "settings.update", values={"gm_rolls": True})
    play.do(GM, "settings.update", values={"prompt_seconds": 9})
    play.do(GM, "history.undo", seq=first)
    values = play.view(GM)["settings"]["settings"]["values"]
    assert (values.get("gm_rolls", False), values["prompt_seconds"]) == (False, 9)


def test_a_position_is_one_fact(play):
    across = did(play, GM, "token.move", id=play.ada, x=5, y=1)
    down = did(play, GM, "token.move", id=play.ada, x=5, y=5)
    with refused("undo_conflict_gm", seq=down):
        play.do(GM, "history.undo", seq=across)


def test_no_undo_puts_a_token_in_two_fights(game):
    game.begin()
    ended = did(game, GM, "encounter.end", id=game.encounter()["id"])
    game.fight("duel", [game.ada, game.bo])
    with refused("undo_conflict_gm", seq=ended + 1):
        game.do(GM, "history.undo", seq=ended)


def test_a_fighter_removed_during_the_set_up_cannot_slip_back_in_once_it_has_begun(game):
    game.fight("duel", [game.cur, game.bo, game.ada])
    game.do(ANNE, "token.delete", id=game.ada)
    game.next()
    with refused("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


def test_a_turn_cannot_be_taken_back_once_the_next_fighter_has_rolled_and_missed(game):
    game.begin()
    game.do(GM, "prompts.default", ids=[one["id"] for one in game.prompts()])
    game.next(ANNE)
    game.strike(ELOI, game.bo, game.ada, [6])
    with refused("undo_conflict", seq=game.state.seq):
        game.do(ANNE, "history.undo")


def test_a_borrower_takes_back_no_secret_answer_once_the_loan_has_ended(game):
    game.do(GM, "seat.lend", seat=ANNE.id, to=ELOI.id)
    game.begin()
    game.do(ELOI, "prompt.answer", id=game.prompts(ANNE)[0]["id"])
    game.do(GM, "seat.lend", seat=ANNE.id, to=None)
    with refused("undo_not_yours"):
        game.do(ELOI, "history.undo")


def test_a_player_cannot_redo_a_choice_after_losing_sight_of_what_it_may_aim_at(game):
    game.begin()
    game.answer(ANNE, rival=game.cur)
    game.do(ANNE, "history.undo")
    game.do(GM, "token.update", id=game.cur, hidden=True)
    with refused("undo_conflict_unseen"):
        game.do(ANNE, "history.redo")


def test_what_a_rewind_leaves_in_place_can_still_be_undone(play):
    marked = did(play, GM, "bookmark.create", name="Early")
    play.do(GM, "history.undo")
    kept = did(play, GM, "history.withhold", first=1, last=2)
    play.do(GM, "history.rewind", seq=marked)
    play.do(GM, "history.undo", seq=kept)
    assert play.view(GM)["withheld"] == {}
    with refused("undo_done"):
        play.do(GM, "history.undo", seq=marked)
