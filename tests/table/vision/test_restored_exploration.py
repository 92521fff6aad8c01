"""Tests explored ground that is forgotten, and comes back as each player had it and no better."""

import pytest

from tabard.engine import views
from tabard.geometry.regions import Region, union
from tabard.testing import ANNE, ELOI, GM
from tabard.testing.harness import PICTURES
from tests.support.worlds.two_rooms import TwoRoomWorld
from tests.support.worlds.visited_room import KINDS, OTHERS, VisitedRoomWorld


def forget(rooms, seat=None):
    rooms.do(GM, "fog.reset", scene=rooms.hall, seat=seat)
    return rooms.state.seq


def scenery(rooms, kind):
    return [views.build_view(rooms.rules, rooms.state, audience)[kind] for audience in OTHERS]


def knows(rooms, x, seat=ANNE):
    patches = rooms.view(seat)["explored"].values()
    return union(Region.from_shape(patch["area"]) for patch in patches).contains(x, 2)


@pytest.mark.parametrize("back", ["history.undo", "history.rewind"])
@pytest.mark.parametrize("seat", [None, ANNE.id])
@pytest.mark.parametrize("kind", KINDS)
def test_ground_comes_back_with_what_was_last_seen_on_it(kind, seat, back):
    rooms = VisitedRoomWorld()
    moved, removed, stale = (rooms.add(kind, x) for x in (12, 13, 14))
    hidden = rooms.add(kind, 16, hidden=True)
    rooms.visit()
    rooms.change(kind, stale, x=17)
    had, reset = scenery(rooms, kind), forget(rooms, seat)
    rooms.add(kind, 18)
    rooms.change(kind, moved, x=19)
    rooms.change(kind, hidden, hidden=False)
    rooms.remove(kind, removed)
    rooms.do(GM, back, seq=reset - (back == "history.rewind"))
    assert (scenery(rooms, kind), len(had[0])) == (had, 3)
    rooms.visit()
    present = {
        id: record["x"] for id, record in rooms.view(GM)[kind].items() if not record["hidden"]
    }
    assert {id: record["x"] for id, record in rooms.view(ANNE)[kind].items()} == present


def test_what_was_seen_after_the_forgetting_is_not_replaced_by_an_older_memory():
    rooms = VisitedRoomWorld()
    moved, removed = rooms.add("props", 12), rooms.add("props", 13)
    rooms.visit()
    reset = forget(rooms)
    rooms.change("props", moved, x=14)
    rooms.remove("props", removed)
    rooms.visit()
    rooms.change("props", moved, x=16)
    rooms.do(GM, "history.undo", seq=reset)
    assert [prop["x"] for prop in rooms.view(ANNE)["props"].values()] == [14]


def test_undoing_a_rewind_shows_nothing_that_was_put_on_its_ground_meanwhile():
    rooms = VisitedRoomWorld()
    seen = rooms.add("pins", 12)
    rooms.visit()
    rooms.do(GM, "history.rewind", seq=rooms.state.seq - 5)
    rewind = rooms.state.seq
    assert not knows(rooms, 15)
    rooms.add("pins", 15)
    rooms.do(GM, "history.undo", seq=rewind)
    assert (knows(rooms, 15), rooms.view(ANNE)["pins"].keys()) == (True, {seen})


def test_each_player_gets_back_their_own_ground():
    rooms = VisitedRoomWorld()
    rooms.token(rooms.hall, "Guard", 4, 4, owner=ELOI.id)
    rooms.do(GM, "history.undo", seq=forget(rooms))
    assert (knows(rooms, 15), knows(rooms, 15, ELOI)) == (True, False)


def test_ground_comes_back_stretched_with_its_map():
    rooms = TwoRoomWorld()
    rooms.do(GM, "scene.update", id=rooms.hall, picture=PICTURES[0])
    reset = forget(rooms)
    rooms.do(GM, "scene.update", id=rooms.hall, width=10, height=5)
    rooms.do(GM, "history.undo", seq=reset)
    assert (knows(rooms, 4), knows(rooms, 7)) == (True, False)


@pytest.mark.parametrize("back", ["history.undo", "history.rewind"])
def test_ground_that_only_a_preparation_walked_on_does_not_come_back(back):
    rooms = TwoRoomWorld()
    rooms.unwatched = True
    rooms.move_hero(15, 5)
    reset = forget(rooms)
    rooms.move_hero(5, 5)
    rooms.unwatched = False
    rooms.do(GM, "chat.send", text="Good evening")
    rooms.unwatched = back == "history.rewind"
    rooms.do(GM, back, seq=reset - (back == "history.rewind"))
    rooms.move_hero(5, 5)
    assert (knows(rooms, 5), knows(rooms, 15)) == (True, False)
