"""`seat.assign`, which gives a player a character and a token."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, Game
from tabard.testing.checks import DeltaChecker
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.undo import undoable_records


@pytest.fixture
def game():
    return Game("generic")


def assign(game, **args):
    return game.do(GM, "seat.assign", **{"seat": ANNE.id, "scene": game.map} | args)


def place_copy(game, sheet, **args):
    return game.do(GM, "actor.place", id=sheet, scene=game.map, x=8.5, y=6.5, **args)["ids"][0]


def position(game, id):
    token = game.view(GM)["tokens"][id]
    return token["x"], token["y"]


def test_a_player_with_no_sheet_gets_a_plain_token_on_the_cell_asked_for(game):
    made = assign(game, near={"x": 4.2, "y": 7.9})
    token = game.view(ANNE)["tokens"][made["token"]]
    assert (token["name"], token["owner"], token["colour"]) == (ANNE.name, ANNE.id, ANNE.colour)
    assert (made["actor"], position(game, made["token"])) == (None, (4.5, 7.5))


def test_the_first_token_goes_to_the_middle_of_the_scene_by_default(game):
    scene = game.scene(width=9, height=5)
    assert position(game, assign(game, scene=scene)["token"]) == (4.5, 2.5)


@pytest.mark.parametrize("sheet", [{}, {"kind": "character"}])
def test_a_newcomer_arrives_beside_the_other_players_on_their_side_of_the_walls(game, sheet):
    game.token(game.map, "Orc", 30.5, 30.5)
    game.token(game.map, "Hero", 2.5, 2.5, owner=ELOI.id)
    for wall in [(0, 2, 60, 2), (0, 3, 60, 3), (2, 2, 2, 3)]:
        ends = dict(zip(("x1", "y1", "x2", "y2"), wall, strict=True))
        game.do(GM, "wall.create", scene=game.map, **ends)
    made = assign(game, near={"x": 30, "y": 30}, **sheet)
    assert position(game, made["token"]) == (3.5, 2.5)


def test_a_new_sheet_and_its_token_are_one_entry_that_one_undo_takes_back(game):
    before, deltas = game.state, DeltaChecker(game)
    made = assign(game, kind="character")
    deltas.check()
    token = game.view(ANNE)["tokens"][made["token"]]
    assert (token["actor"], token["linked"], token["owner"]) == (made["actor"], True, ANNE.id)
    assert game.state.seq == before.seq + 1
    assert made["token"] in game.view(SPECTATOR)["tokens"]
    game.reload()
    game.do(GM, "history.undo")
    assert undoable_records(game.state) == undoable_records(before)


@pytest.mark.parametrize(("before", "after"), [("owner", "team"), ("team", "team"), ("all", "all")])
def test_a_sheet_that_is_handed_over_is_shared_with_the_team_at_least(game, before, after):
    sheet = game.actor("character", "Lia", traits={"sharing": before})
    assert assign(game, actor=sheet, scene=None) == {"actor": sheet, "token": None}
    shown = game.view(GM)["actors"][sheet]
    assert (shown["owner"], shown["colour"], shown["sharing"]) == (ANNE.id, ANNE.colour, after)
    assert not game.view(GM)["tokens"]


@pytest.mark.parametrize("linked", [True, False])
def test_a_sheet_that_is_on_the_scene_already_keeps_that_token(game, linked):
    sheet = game.actor("character", "Lia")
    token = place_copy(game, sheet, linked=linked)
    game.do(GM, "actor.update", id=sheet, name="Lia the Bold")
    assert assign(game, actor=sheet)["token"] == token
    assert [shown["owner"] for shown in game.view(GM)["tokens"].values()] == [ANNE.id]


def test_a_token_on_another_scene_or_a_crowd_of_copies_does_not_count(game):
    lia, thief = game.actor("character", "Lia"), game.actor("character", "Thief")
    elsewhere, crowd = place_copy(game, lia), place_copy(game, thief, count=2)
    assert assign(game, actor=thief)["token"] != crowd
    assert assign(game, actor=lia, scene=game.scene())["token"] != elsewhere
    assert len(game.view(GM)["tokens"]) == 5


def test_the_gms_notes_on_a_sheet_stay_secret_when_it_is_handed_over(game):
    sheet = game.actor("character", "Lia", traits={"gm_notes": "A changeling"})
    assign(game, actor=sheet)
    assert sheet in game.view(ANNE)["actors"]
    assert "changeling" not in str([game.view(seat) for seat in (ANNE, ELOI, SPECTATOR)])


@pytest.mark.parametrize(
    ("code", "args"),
    [
        ("seat_not_found", {"seat": "gone"}),
        ("player_needed", {"seat": SPECTATOR.id}),
        ("actor_not_found", {"actor": "gone"}),
        ("scene_not_found", {"kind": "character", "scene": "gone"}),
        ("argument_invalid", {"kind": "character", "actor": "any"}),
        ("argument_missing", {"scene": None}),
    ],
)
def test_a_refused_assignment_changes_nothing(game, code, args):
    before = game.state
    with raises_refusal(code):
        assign(game, **args)
    assert game.state is before


def test_only_a_gm_assigns(game):
    with raises_refusal("gm_only"):
        game.do(ANNE, "seat.assign", seat=ANNE.id, kind="character")
