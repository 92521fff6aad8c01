"""Tests that new and growing tokens stay on their side of walls."""

import math
from itertools import combinations, pairwise

import pytest

from tabard.geometry.grids import GridLayout
from tabard.geometry.segments import Segment
from tabard.testing import ANNE, ELOI, GM
from tests.support.verification.hex_grid import HEX_GRIDS
from tests.support.worlds.dungeon import DungeonWorld
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal

GRIDS = ["square", "none", *HEX_GRIDS]


def place(play, x, y, size=1, **args):
    sheet = play.do(GM, "actor.create", kind="character", name="Rat", size=size)["id"]
    ids = play.do(GM, "actor.place", id=sheet, scene=play.map, x=x, y=y, **args)["ids"]
    return [where(play, id) for id in ids]


def where(play, id):
    token = play.view(GM)["tokens"][id]
    return token["x"], token["y"]


def walled(*corners, **scene):
    play = InMemoryWorld()
    play.map = play.scene(**scene)
    for (x1, y1), (x2, y2) in pairwise(corners):
        play.do(GM, "wall.create", scene=play.map, x1=x1, y1=y1, x2=x2, y2=y2)
    return play


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("wall", [(10, 0, 10, 20), (0, 0, 20, 20), (7, 0, 13, 20)])
def test_copies_placed_beside_a_wall_stay_on_their_side_and_off_it(grid, size, wall):
    line = Segment(*wall)
    play = walled(wall[:2], (10, 10), wall[2:], grid=grid)
    places = place(play, 9.4, 10.4, size, count=6)
    length = math.dist(wall[:2], wall[2:])
    assert min(line.offset(*at) / length for at in places) >= size / 2 - 0.25
    assert min(GridLayout(grid).measure(*pair) for pair in combinations(places, 2)) >= size - 0.35
    assert max(math.dist(at, (9.4, 10.4)) for at in places) < 3 * size + 1


@pytest.mark.parametrize("nature", [{"door": True}, {"solid": False}, {"sight": "none"}])
def test_an_open_door_a_curtain_and_a_window_part_two_rooms_too(nature):
    play = DungeonWorld(door={"door": False} | nature)
    if "door" in nature:
        play.open()
    assert all(x < 10 for x, _ in place(play, 9.5, 4.5, count=12))


def test_ranks_do_not_reach_through_a_wall():
    play = walled((0, 11), (20, 11))
    assert all(y < 11 for _, y in place(play, 2.5, 10.5, count=6, ranked=True))


def test_tokens_go_round_a_corner_and_then_pile_up_rather_than_leave_a_full_room():
    play = walled((2, 2), (6, 2), (6, 6), (5, 6), (5, 3), (2, 3), (2, 2))
    corridor = {(x + 0.5, 2.5) for x in range(2, 6)} | {(5.5, y + 0.5) for y in range(3, 6)}
    places = place(play, 2.5, 2.5, count=9)
    assert set(places[:7]) == set(places) == corridor


def test_a_large_token_in_a_narrow_corridor_leaves_the_grid_rather_than_stand_on_a_wall():
    play = walled((0, 5), (20, 5), (20, 6), (0, 6))
    assert place(play, 8.4, 5.4, 2) == [(8.5, 5.5)]


def test_a_newcomer_beside_a_player_at_the_wall_does_not_see_the_next_room():
    play = DungeonWorld()
    play.move(GM, play.hero, 9.5, 4.5)
    play.put("Mule", 9.5, 3.5)
    play.put("Dog", 8.5, 4.5)
    beside = {"x": 9.5, "y": 4.5}
    bard = play.put("Bard", 9.5, 4.5, owner=ELOI.id, beside=beside)
    assert where(play, bard) == (9.5, 5.5)
    assert "Orc" not in play.names(ELOI)


def test_a_pasted_group_keeps_its_formation_where_it_can_and_its_side_everywhere():
    play = DungeonWorld()
    common = {"scene": play.map, "name": "Rat", "y": 8.25, "beside": {"x": 7, "y": 8}}
    tokens = [common | {"x": x} for x in (7.25, 8.25, 10, 12.5)]
    places = [where(play, id) for id in play.do(GM, "tokens.create", tokens=tokens)["ids"]]
    assert places == [(7.25, 8.25), (8.25, 8.25), (9.5, 8.5), (9.5, 7.5)]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("snap", [True, False])
def test_a_token_that_grows_beside_a_wall_backs_away_from_it(grid, size, snap):
    play = DungeonWorld(grid=grid)
    play.move(GM, play.hero, 9.5, 4.5)
    play.do(ANNE, "token.update", id=play.hero, size=size, snap=snap)
    assert 10 - size / 2 - 1 <= where(play, play.hero)[0] <= 10 - size / 2 + 0.25
    assert play.names(ANNE) == {"Hero"}
    play.do(ANNE, "history.undo")
    assert where(play, play.hero) == (9.5, 4.5)


def test_a_token_that_grows_with_its_sheet_backs_away_too():
    play = DungeonWorld()
    sheet = play.do(GM, "actor.create", kind="character", name="Ogre", owner=ANNE.id)["id"]
    (ogre,) = play.do(GM, "actor.place", id=sheet, scene=play.map, x=9.5, y=7.5)["ids"]
    play.do(GM, "actor.update", id=sheet, size=3)
    assert where(play, ogre) == (8.5, 7.5)


def test_away_from_walls_a_token_that_grows_moves_only_to_snap():
    play = DungeonWorld()
    play.do(GM, "token.update", id=play.orc, size=2)
    assert where(play, play.orc) == (14.5, 4.5)
    play.do(GM, "token.update", id=play.orc, size=4, snap=True)
    assert where(play, play.orc) == (14, 4)


def paste(play, near, *places):
    tokens = [{"scene": play.map, "name": "Rat", "x": x, "y": y} for x, y in places]
    made = play.do(GM, "tokens.create", tokens=tokens, near={"x": near[0], "y": near[1]})
    return [where(play, id) for id in made["ids"]]


def test_a_group_put_near_a_taken_cell_moves_aside_in_formation():
    play = walled()
    play.token(play.map, "Orc", 5.5, 5.5)
    assert paste(play, (5.4, 5.3), (1.5, 1.5), (3.5, 2.5)) == [(5.5, 4.5), (7.5, 5.5)]


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ({}, [(17.5, 1.5), (19.5, 0.5)]),
        ({"grid_x": 0.25}, [(17.75, 1.5), (19.75, 0.5)]),
        ({"grid": "none"}, [(17.5, 1.5), (19.5, 0.5)]),
    ],
)
def test_a_group_stops_at_the_edge_and_stays_on_the_grid(scene, expected):
    assert paste(walled(**scene), (19.6, 0.6), (1.5, 2.5), (3.5, 1.5)) == expected


def test_no_token_of_a_group_lands_across_a_wall():
    play = walled((6, 0), (6, 20))
    first, second = paste(play, (5.5, 5.5), (1.5, 1.5), (3.5, 1.5))
    assert first == (5.5, 5.5) != second
    assert second[0] < 6


def test_a_group_lies_on_one_scene():
    play = walled()
    tokens = [{"scene": id, "name": "Rat", "x": 1, "y": 1} for id in (play.map, play.scene())]
    with raises_refusal("argument_invalid", field="near"):
        play.do(GM, "tokens.create", tokens=tokens, near={"x": 5, "y": 5})
