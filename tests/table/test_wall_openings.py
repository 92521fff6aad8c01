"""Tests how a door drawn on a wall cuts an opening in it."""

import math
from itertools import pairwise

import pytest

from tabard.testing import ANNE, GM
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


class Yard(InMemoryWorld):
    """A hero and an orc, who face each other across the point (10, 10)."""

    def __init__(self, degrees=90):
        super().__init__()
        self.map = self.scene(vision=True)
        self._turn = math.radians(degrees)
        self.hero = self.token(self.map, "Hero", *self.at(0, 1), owner=ANNE.id)
        self.token(self.map, "Orc", *self.at(0, -3))

    def at(self, along, aside=0):
        cos, sin = math.cos(self._turn), math.sin(self._turn)
        return round(10 + along * cos - aside * sin, 9), round(10 + along * sin + aside * cos, 9)

    def args(self, start, end, **nature):
        return dict(zip(("x1", "y1", "x2", "y2"), (*start, *end), strict=True), **nature)

    def draw(self, start, end, **nature):
        return self.do(GM, "wall.create", scene=self.map, **self.args(start, end, **nature))["id"]

    def line(self, *corners, **nature):
        return [self.draw(start, end, **nature) for start, end in pairwise(corners)]

    def sees_orc(self):
        return len(self.view(ANNE)["tokens"]) == 2

    def walls(self):
        found = self.view(GM)["walls"].values()
        return sorted((w["x1"], w["y1"], w["x2"], w["y2"], w["kind"]) for w in found)


@pytest.mark.parametrize("degrees", [0, 90, 45, 17, 200])
@pytest.mark.parametrize("joints", [(), (0,), (-0.2, 0.3), (-0.5, 0.5)])
@pytest.mark.parametrize("secret", [False, True])
def test_a_door_drawn_on_a_wall_opens_it(degrees, joints, secret):
    play = Yard(degrees)
    play.line(*map(play.at, (-20, *joints, 20)))
    walls, sight = play.walls(), play.view(ANNE)["sight"]
    # Backwards, and rounded as a person would type it.
    ends = ([round(value, 2) for value in play.at(along)] for along in (0.5, -0.5))
    door = play.draw(*ends, door=True, secret=secret)
    assert play.view(ANNE)["sight"] == sight
    with raises_refusal("wall_in_the_way"):
        play.do(ANNE, "token.move", id=play.hero, **dict(zip("xy", play.at(0, -1), strict=True)))
    play.do(GM, "door.set", id=door, state="open")
    assert play.sees_orc()
    play.do(ANNE, "token.move", id=play.hero, **dict(zip("xy", play.at(0, -1), strict=True)))
    for _ in range(2):
        play.do(GM, "history.undo")
    assert play.walls() == walls


def test_the_rest_of_the_wall_keeps_its_direction_and_its_nature():
    play = Yard()
    play.draw((10, 20), (10, 0), way="left", sight="limited")
    play.draw((10, 9), (10, 11), door=True)
    assert play.walls() == [
        (10, 9, 10, 0, "wall"),
        (10, 9, 10, 11, "door"),
        (10, 20, 10, 11, "wall"),
    ]
    rest = [wall for wall in play.view(GM)["walls"].values() if wall["kind"] == "wall"]
    assert {(wall["way"], wall["sight"]) for wall in rest} == {("left", "limited")}


def test_a_window_drawn_on_a_wall_lets_sight_through():
    play = Yard()
    play.draw((10, 0), (10, 20))
    play.draw((10, 9), (10, 11), sight="none")
    assert play.sees_orc()


def test_a_door_across_a_bend_opens_it_and_a_wall_that_met_it_there_reaches_the_door():
    play = Yard()
    play.line((10, 0), (10, 9), (10.3, 10.2), (10, 11), (10, 20))
    play.draw((10.3, 10.2), (20, 10.2))
    play.draw((10, 9), (10, 11), door=True)
    assert play.walls() == [
        (10, 0, 10, 9, "wall"),
        (10, 9, 10, 11, "door"),
        (10, 10.2, 20, 10.2, "wall"),
        (10, 11, 10, 20, "wall"),
    ]


def test_walls_that_cross_a_door_or_run_beside_it_or_round_a_niche_stay():
    play = Yard()
    play.draw((8, 10), (12, 10))
    play.draw((9.75, 0), (9.75, 20))
    play.line((10, 9), (10.4, 9), (10.4, 11), (10, 11))
    walls = play.walls()
    play.draw((10, 9), (10, 11), door=True)
    assert play.walls() == sorted([*walls, (10, 9, 10, 11, "door")])


def test_the_order_of_a_door_and_its_wall_makes_no_difference():
    parts = [(10, 0, 10, 9, "wall"), (10, 9, 10, 11, "door"), (10, 11, 10, 20, "wall")]
    play, together = Yard(), Yard()
    door, wall = play.args((10, 9), (10, 11), door=True), play.args((10, 0), (10, 20))
    for args in (door, wall):
        play.do(GM, "wall.create", scene=play.map, **args)
    together.do(GM, "walls.create", walls=[{"scene": together.map, **w} for w in (door, wall)])
    assert play.walls() == together.walls() == parts


def test_a_wall_drawn_just_on_a_door_bricks_it_up_and_a_second_door_replaces_it():
    play = Yard()
    for nature in ({"door": True}, {"door": True, "secret": True}):
        door = play.draw((10, 9), (10, 11), **nature)
    assert list(play.view(GM)["walls"]) == [door]
    play.draw((10, 11), (10, 9))
    assert play.walls() == [(10, 11, 10, 9, "wall")]


def test_a_wall_that_becomes_a_door_or_is_widened_cuts_what_lies_under_it():
    play = Yard()
    play.draw((10, 0), (10, 20))
    door = play.draw((10, 9), (10, 11))
    play.do(GM, "walls.update", updates=[{"id": door, "door": True}])
    play.do(GM, "walls.update", updates=[{"id": door, "y2": 13}])
    assert play.walls() == [
        (10, 0, 10, 9, "wall"),
        (10, 9, 10, 13, "door"),
        (10, 13, 10, 20, "wall"),
    ]


def test_a_wall_is_split_at_its_nearest_point_and_players_see_no_change():
    play = Yard()
    wall = play.draw((10, -2), (10, 22))
    before = play.view(ANNE)
    second = play.do(GM, "wall.split", id=wall, x=10.3, y=4)["id"]
    assert play.walls() == [(10, -2, 10, 4, "wall"), (10, 4, 10, 22, "wall")]
    assert (play.view(GM)["walls"][second]["y1"], play.view(ANNE)) == (4, before)
    with raises_refusal("wall_split_at_end"):
        play.do(GM, "wall.split", id=wall, x=10, y=7)
    with raises_refusal("gm_only"):
        play.do(ANNE, "wall.split", id=wall, x=10, y=2)
