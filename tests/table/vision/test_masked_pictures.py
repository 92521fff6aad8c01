"""Tests what a view says of pictures where sight is limited, and the masks that go with it."""

from dataclasses import replace

import numpy as np
import pytest

from tabard.engine import views
from tabard.table.vision.masked_pictures import masked_pictures
from tabard.testing import ANNE, GM, SPECTATOR
from tabard.testing.harness import PICTURES
from tabard_protocol.api import Watch
from tests.support.worlds.two_rooms import TwoRoomWorld

MAP, CART = PICTURES


@pytest.fixture
def rooms():
    rooms = TwoRoomWorld()
    rooms.do(GM, "scene.update", id=rooms.hall, picture=MAP)
    return rooms


def told(rooms, seat, collection="scenes", id=None):
    record = rooms.view(seat)[collection].get(id or rooms.hall)
    return record and (record["picture"], record["masked"])


def place(rooms, x, y=2, **more):
    args = {"scene": rooms.hall, "picture": CART, "x": x, "y": y, "width": 2, "height": 2}
    return rooms.do(GM, "prop.create", **args | more)["id"]


def mask(rooms, id=None, seat=ANNE):
    return masked_pictures(rooms.state, seat.audience)[id or rooms.hall].mask


def columns(mask, y=5):
    """The first and last x that the mask lets through at this height."""
    row = int(y * mask.scale[1])
    shown = np.flatnonzero(mask.window(0, row, mask.columns, row + 1)) / mask.scale[0]
    return pytest.approx((shown[0], shown[-1] + 1 / mask.scale[0]), abs=0.05)


def test_the_picture_is_named_only_to_those_whose_sight_nothing_limits(rooms):
    director = replace(SPECTATOR, watch=Watch(team=None, director=True, delay=0))
    assert [told(rooms, seat) for seat in (GM, director)] == [(MAP, False)] * 2
    assert [told(rooms, seat) for seat in (ANNE, SPECTATOR)] == [(None, True)] * 2
    assert masked_pictures(rooms.state, GM.audience) == {}

    rooms.do(GM, "scene.update", id=rooms.hall, vision=False)
    assert told(rooms, ANNE) == (MAP, False)
    assert masked_pictures(rooms.state, ANNE.audience) == {}

    before = rooms.state
    rooms.paint_fog(12, 20)
    ops = views.delta(rooms.rules, before, rooms.state, rooms.log[-1].touched, ANNE.audience)
    assert ("patch", "scenes", rooms.hall, {"picture": None, "masked": True}) in ops

    rooms.do(GM, "scene.update", id=rooms.hall, picture=None)
    assert told(rooms, ANNE) == (None, False)


def test_a_move_says_nothing_of_the_picture(rooms):
    before = rooms.state
    rooms.move_hero(15, 5)
    ops = views.delta(rooms.rules, before, rooms.state, rooms.log[-1].touched, ANNE.audience)
    assert {op[1] for op in ops} <= {"tokens", "sight", "explored", "doors"}


def test_the_mask_follows_exploration_a_little_past_walls_and_stops_at_painted_fog(rooms):
    assert columns(mask(rooms)) == (0, 10.38)
    rooms.move_hero(15, 5)
    assert columns(mask(rooms)) == (0, 20)
    rooms.paint_fog(-2, 3.51)
    assert columns(mask(rooms)) == (3.53, 20)
    rooms.do(GM, "fog.reset", scene=rooms.hall)
    assert columns(mask(rooms)) == (9.62, 20)


def test_without_exploration_the_mask_is_what_is_in_sight(rooms):
    rooms.do(GM, "scene.update", id=rooms.hall, exploration=False)
    rooms.move_hero(15, 5)
    assert columns(mask(rooms)) == (9.62, 20)


def test_a_player_with_no_token_gets_an_empty_mask(rooms):
    rooms.do(GM, "token.delete", id=rooms.hero)
    rooms.do(GM, "fog.reset", scene=rooms.hall)
    assert not mask(rooms).bits.any()


def test_a_prop_is_named_only_once_all_of_it_is_known(rooms):
    inside, astride = place(rooms, 5), place(rooms, 9.5)
    assert told(rooms, ANNE, "props", inside) == (CART, False)
    assert told(rooms, ANNE, "props", astride) == (None, True)
    assert masked_pictures(rooms.state, ANNE.audience).keys() == {rooms.hall, astride}
    rooms.move_hero(15, 5)
    assert told(rooms, ANNE, "props", astride) == (CART, False)


def test_a_prop_shown_only_in_sight_is_masked_by_sight_alone(rooms):
    cart = place(rooms, 10, width=4, sight_only=True)
    rooms.move_hero(15, 5)
    assert told(rooms, ANNE, "props", cart) == (None, True)
    assert columns(mask(rooms, cart)) == (9.62, 20)


@pytest.mark.parametrize("vision", [True, False])
def test_nothing_off_the_map_is_known_so_no_prop_shows_past_the_fog(rooms, vision):
    rooms.do(GM, "scene.update", id=rooms.hall, vision=vision)
    corners = [{"x": x, "y": y} for x, y in ((12, 0), (20, 0), (20, 10), (12, 10))]
    rooms.do(GM, "fog.paint", scene=rooms.hall, hide=True, points=corners)
    under_fog, waiting, overhanging = (place(rooms, x, width=3) for x in (20, -3, 0.5))
    assert rooms.view(ANNE)["props"].keys() == {overhanging}
    assert told(rooms, ANNE, "props", overhanging) == (None, True)
    assert rooms.view(GM)["props"].keys() == {under_fog, waiting, overhanging}
