"""Tests explored ground and painted fog."""

import pytest

from tabard.geometry.regions import Region, union
from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tabard_protocol.history import TimelineQuery
from tests.support.worlds.dungeon import DungeonWorld
from tests.support.worlds.in_memory import raises_refusal

WEST, EAST = (5, 5), (15, 9)


def explored(play, seat):
    ground = union(
        Region.from_shape(patch["area"]) for patch in play.view(seat)["explored"].values()
    )
    return ground.contains(*WEST), ground.contains(*EAST)


def cross(play):
    play.do(GM, "token.delete", id=play.orc)
    play.open()
    play.move(ANNE, play.hero, 12.5, 4.5)


def paint(play, hide, *points, **args):
    points = [{"x": x, "y": y} for x, y in points]
    play.do(GM, "fog.paint", scene=play.map, hide=hide, points=points, **args)


def test_each_seat_remembers_the_ground_that_it_has_seen_and_no_token_on_it():
    play = DungeonWorld()
    assert (explored(play, ANNE), explored(play, ELOI)) == ((True, False), (False, False))
    cross(play)
    play.open(GM, "closed")
    play.put("Rat", *WEST)
    assert explored(play, ANNE) == explored(play, SPECTATOR) == (True, True)
    assert play.names(ANNE) == {"Hero"}
    assert "seats" not in repr(play.view(ANNE)["explored"])


def test_walking_on_known_ground_stores_nothing():
    play = DungeonWorld()
    for step in range(20):
        play.move(ANNE, play.hero, 1 + step / 3, 2 + step / 7)
    assert len(play.view(ANNE)["explored"]) == 1


def test_a_player_explores_all_along_the_path_and_a_token_that_the_gm_lifts_does_not():
    for mover, seen in [(ANNE, True), (GM, False)]:
        play = DungeonWorld(darkness=1)
        play.do(GM, "token.update", id=play.hero, light_dim=1.5)
        play.move(mover, play.hero, 1.5, 5.5)
        assert explored(play, ANNE) == (seen, False)


def test_undo_leaves_what_was_explored_and_a_rewind_takes_it_back():
    play = DungeonWorld()
    start = play.state.seq
    cross(play)
    play.do(ANNE, "history.undo")
    assert explored(play, ANNE) == (True, True)
    play.do(GM, "history.rewind", seq=start)
    assert explored(play, ANNE) == (True, False)


def test_the_gm_resets_one_seat_or_all_and_can_undo_it():
    play = DungeonWorld()
    play.do(GM, "settings.update", values={"shared_sight": True})
    cross(play)
    play.open(GM, "closed")
    play.do(GM, "fog.reset", scene=play.map, seat=ELOI.id)
    assert (explored(play, ANNE), explored(play, ELOI)) == ((True, True), (False, True))
    play.do(GM, "fog.reset", scene=play.map)
    assert explored(play, ANNE) == (False, True)
    play.do(GM, "history.undo")
    assert explored(play, ANNE) == (True, True)


def test_a_scene_can_keep_no_memory():
    assert DungeonWorld(exploration=False).view(ANNE)["explored"] == {}


def test_explored_ground_goes_and_comes_back_with_its_scene_and_never_holds_up_an_undo():
    play = DungeonWorld()
    cross(play)
    play.do(GM, "scene.delete", id=play.map)
    play.do(GM, "history.undo")
    assert explored(play, ANNE) == (True, True)
    for entry in play.log[-3::-1]:
        play.do(GM, "history.undo", seq=entry.seq)
    assert not play.state.records("explored")


def test_painted_fog_hides_tokens_and_doors_with_no_vision_at_all():
    play = DungeonWorld(vision=False)
    play.do(GM, "fog.fill", scene=play.map, hide=True)
    assert (play.names(ANNE), play.names(ELOI), play.view(ELOI)["doors"]) == ({"Hero"}, set(), {})
    paint(play, False, (0, 0), (11, 0), (11, 10), (0, 10))
    assert (play.names(ELOI), play.view(ELOI)["doors"].keys()) == ({"Hero"}, {play.door})
    for seat in (GM, ELOI):
        assert play.view(seat)["sight"][play.map]["veil"] == [[[11, 0, 20, 0, 20, 10, 11, 10]]]
    paint(play, False, (12, 4), (15, 4), radius=1)
    assert play.names(ELOI) == {"Hero", "Orc"}
    play.do(GM, "history.undo")
    assert play.names(ELOI) == {"Hero"}
    play.do(GM, "fog.fill", scene=play.map, hide=False)
    assert (play.names(ELOI), play.view(ELOI)["sight"]) == ({"Hero", "Orc"}, {})


def test_the_strokes_of_a_batch_are_painted_in_its_order_and_before_later_ones():
    play = DungeonWorld(vision=False)
    # Each stroke covers a little less than the one before, so any other order loses a stripe.
    strokes = [
        {
            "scene": play.map,
            "hide": left % 2 == 0,
            "points": [{"x": x, "y": y} for x, y in ((left, 0), (20, 0), (20, 10), (left, 10))],
        }
        for left in range(10)
    ]
    play.do(GM, "batch", commands=[{"name": "fog.paint", "args": args} for args in strokes])
    paint(play, False, (7, 0), (20, 0), (20, 10), (7, 10))
    assert play.view(GM)["sight"][play.map]["veil"] == [
        [[x, 0, x + 1, 0, x + 1, 10, x, 10]] for x in (0, 2, 4, 6)
    ]


def test_painted_fog_hides_what_tokens_would_see_and_keeps_it_unexplored():
    play = DungeonWorld()
    paint(play, True, EAST, (14.5, 4.5), radius=1)
    play.open()
    play.move(ANNE, play.hero, 12.5, 4.5)
    assert (play.names(ANNE), explored(play, ANNE)) == ({"Hero"}, (True, False))


def test_fog_follows_a_picture_that_is_stretched():
    play = DungeonWorld(vision=False, picture="a" * 64 + ".png")
    play.do(GM, "fog.fill", scene=play.map, hide=True)
    paint(play, False, (0, 0), (10, 0), (10, 10), (0, 10))
    play.do(GM, "scene.update", id=play.map, width=10, height=5)
    assert play.view(ELOI)["sight"][play.map]["veil"] == [[[5, 0, 10, 0, 10, 5, 5, 5]]]


def test_ground_explored_since_a_picture_was_stretched_shrinks_when_that_is_undone():
    play = DungeonWorld(picture="a" * 64 + ".png")
    play.do(GM, "token.update", id=play.hero, sight=2)
    play.do(GM, "scene.update", id=play.map, width=40, height=20)
    stretched = play.state.seq
    play.do(GM, "token.update", id=play.hero, sight=None)
    play.do(GM, "history.undo", seq=stretched)
    assert explored(play, ANNE) == (True, False)


@pytest.mark.parametrize("points", [[(1, 1)], [(1, 1), (2, 2)], [(1, 1), (2, 2), (3, 3)]])
def test_fog_with_no_surface_is_refused(points):
    with raises_refusal("fog_shapeless"):
        paint(DungeonWorld(), True, *points)


def test_a_lasso_that_crosses_itself_covers_both_loops():
    play = DungeonWorld(vision=False)
    paint(play, True, (7, 2), (16, 7), (16, 2), (7, 7))
    assert play.names(ELOI) == set()


def test_players_sent_to_another_scene_see_that_one_and_nothing_of_the_active_one():
    play = DungeonWorld(vision=False)
    cellar, tower = play.scene(name="Cellar", active=False), play.scene(name="Tower", active=False)
    bard = play.token(cellar, "Bard", owner=ELOI.id)
    play.do(GM, "scene.send", seats=[ELOI.id], scene=cellar)
    play.do(GM, "scene.activate", id=tower)
    assert [play.view(seat)["stage"]["stage"]["scene"] for seat in (ANNE, ELOI)] == [tower, cellar]
    assert (play.view(ELOI)["scenes"].keys(), play.names(ELOI)) == ({cellar}, {"Bard"})
    assert cellar not in repr([play.view(ANNE), play.view(SPECTATOR)])
    marks = play.history_reader(ELOI).timeline(TimelineQuery()).landmarks
    assert [mark.text for mark in marks] == ["Hall", "Cellar"]
    play.move(ELOI, bard, 3, 3)
    with raises_refusal("player_needed"):
        play.do(GM, "scene.send", seats=[SPECTATOR.id], scene=cellar)
    play.do(GM, "scene.send", seats=[ELOI.id, ANNE.id], scene=None)
    assert play.view(ELOI)["scenes"].keys() == {tower}
    play.do(GM, "history.undo")
    play.do(GM, "scene.delete", id=cellar)
    assert play.view(ELOI)["scenes"].keys() == {tower}


def test_ground_under_two_lights_is_seen_and_explored_like_ground_under_one():
    play = DungeonWorld(darkness=1)
    for x in 3, 5:
        play.do(GM, "light.create", scene=play.map, x=x, y=5, bright=1, dim=2)
    for name, x in ("West", 1.5), ("Both", 4), ("East", 6.5), ("Dark", 0.5):
        play.put(name, x, 5)
    assert play.names(ANNE) == {"Hero", "West", "Both", "East"}
    view = play.view(ANNE)
    for records in view["sight"], view["explored"]:
        ground = union(Region.from_shape(patch["area"]) for patch in records.values())
        assert [ground.contains(x, 5) for x in (0.5, 1.5, 4, 6.5)] == [False, True, True, True]
