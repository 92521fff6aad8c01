"""Tests doors and walls: opening, locking, and stopping a player's move."""

import pytest

from tabard.testing import ANNE, ELOI, GM
from tests.support.worlds.dungeon import DungeonWorld
from tests.support.worlds.in_memory import raises_refusal


def test_a_player_sees_the_doors_in_sight_and_opens_those_within_reach():
    play = DungeonWorld()
    far, beyond = play.wall(0, 1, 0, 2, door=True), play.wall(18, 1, 18, 2, door=True)
    assert play.view(ANNE)["doors"].keys() == {play.door, far}
    with raises_refusal("door_out_of_reach"):
        play.do(ANNE, "door.set", id=far, state="open")
    for id in (beyond, "absent"):
        with raises_refusal("door_not_found"):
            play.do(ANNE, "door.set", id=id, state="open")
    play.open(ANNE)
    assert play.view(ANNE)["doors"][play.door]["state"] == "open"
    play.move(ANNE, play.hero, 11.5, 4.5)
    play.open(ANNE, "closed")
    assert play.view(ANNE)["doors"].keys() == {play.door, beyond}


def test_a_door_behind_a_window_is_seen_and_cannot_be_reached():
    play = DungeonWorld()
    play.wall(9, -2, 9, 12, sight="none")
    assert play.door in play.view(ANNE)["doors"]
    with raises_refusal("door_out_of_reach"):
        play.open(ANNE)


def test_a_lock_shows_only_to_who_tries_it_and_only_the_gm_turns_it():
    play = DungeonWorld()
    closed = play.view(ANNE)
    with raises_refusal("gm_only"):
        play.open(ANNE, "locked")
    play.open(GM, "locked")
    assert play.view(ANNE) == closed
    for state in ("open", "closed"):
        with raises_refusal("door_locked"):
            play.open(ANNE, state)


@pytest.mark.rule(31)
@pytest.mark.parametrize("vision", [True, False])
def test_nothing_tells_a_secret_door_from_a_wall(vision):
    worlds = [
        DungeonWorld(vision=vision, darkness=1, door=door)
        for door in ({"secret": True}, {"door": False}, {"door": False})
    ]
    for play in worlds:
        ids = sorted(play.view(GM)["walls"])
        # The third has one long wall where the others have three pieces.
        ends = {"x1": 10, "y1": -2, "x2": 10, "y2": 12} if play is worlds[2] else {}
        play.do(GM, "walls.update", updates=[{"id": id, **ends} for id in ids])
        play.do(GM, "token.update", id=play.hero, light_dim=6, light_bright=3, darkvision=8)
        for x, y in [(9.5, 4.5), (3.3, 7.1), (9.9, 4), (9, 5)]:
            play.move(ANNE, play.hero, x, y)
        with raises_refusal("door_not_found"):
            play.open(ANNE)
        with raises_refusal("wall_in_the_way"):
            play.move(ANNE, play.hero, 11, 4)
    seen = [
        [play.history_reader(ANNE).view(state) for state in play.past.states.values()]
        for play in worlds
    ]
    assert seen[0] == seen[1] == seen[2]
    assert seen[0][-1]["glows"]


def test_an_open_secret_door_is_a_gap_with_no_handle():
    play = DungeonWorld(door={"secret": True})
    play.open()
    assert (play.names(ANNE), play.view(ANNE)["doors"]) == ({"Hero", "Orc"}, {})
    play.do(GM, "walls.update", updates=[{"id": play.door, "secret": False, "door": True}])
    assert play.view(ANNE)["doors"][play.door]["state"] == "open"


def test_walls_stop_a_player_on_every_leg_of_the_path_and_never_the_gm():
    play = DungeonWorld()
    play.open()
    play.move(GM, play.orc, 2.5, 2.5)
    with raises_refusal("wall_in_the_way"):
        play.move(ANNE, play.hero, 11.5, 8.5)
    with raises_refusal("wall_in_the_way"):
        play.move(ANNE, play.hero, 8.5, 8.5, (11.5, 4.5))
    play.move(ANNE, play.hero, 11.5, 8.5, (11.5, 4.5))
    assert "via" not in play.view(ANNE)["tokens"][play.hero]
    play.move(GM, play.hero, 2.5, 8.5)


def test_rounding_takes_nobody_through_a_slanting_wall():
    play = DungeonWorld()
    play.wall(6.1, -2, 8.2, 5), play.wall(8.2, 5, 10.3, 12)
    play.move(GM, play.hero, 2.5, 4.5)
    for way in [((8.241999999999999, 5.14), (8.107, 4.69)), ((6.76, 0.2), (9.16, 8.2))]:
        for to in [(9.5, 5.5), (2.5, 4.5)]:
            with raises_refusal("wall_in_the_way"):
                play.move(ANNE, play.hero, *to, *way)


def test_growing_does_not_bring_a_door_within_reach():
    play = DungeonWorld()
    play.move(ANNE, play.hero, 0.5, 4.5)
    play.do(GM, "token.update", id=play.hero, size=20)
    with raises_refusal("door_out_of_reach"):
        play.open(ANNE)


@pytest.mark.parametrize("reopened", [False, True])
def test_an_undo_does_not_tell_what_has_become_of_a_door_out_of_sight(reopened):
    play = DungeonWorld()
    play.open()
    play.open(ANNE, "closed")
    closed = play.state.seq
    play.do(GM, "token.update", id=play.hero, sight=0.5)
    play.open(GM, "open" if reopened else "closed")
    with raises_refusal("door_not_found"):
        play.do(ANNE, "history.undo", seq=closed)


def test_a_player_cannot_go_round_a_wall_by_leaving_the_map():
    play = DungeonWorld()
    for x, y, *via in [(8.5, -3), (11.5, 1, (8.5, -3), (11.5, -3))]:
        with raises_refusal("off_the_map"):
            play.move(ANNE, play.hero, x, y, *via)


def test_a_players_undo_goes_back_by_the_way_they_came_while_it_is_open():
    play = DungeonWorld()
    play.open()
    play.do(GM, "token.delete", id=play.orc)
    play.move(ANNE, play.hero, 11.5, 8.5, (11.5, 4.5))
    play.do(ANNE, "history.undo")
    assert play.view(ANNE)["tokens"][play.hero]["x"] == 8.5
    play.do(ANNE, "history.redo")
    play.open(GM, "closed")
    with raises_refusal("wall_in_the_way"):
        play.do(ANNE, "history.undo")


def test_a_player_cannot_undo_what_showed_them_a_token():
    play = DungeonWorld()
    play.open(ANNE)
    with raises_refusal("undo_revealed"):
        play.do(ANNE, "history.undo")


def test_a_player_undoes_a_door_only_from_within_reach():
    play = DungeonWorld()
    play.do(GM, "token.delete", id=play.orc)
    play.open(ANNE)
    opened = play.state.seq
    play.move(ANNE, play.hero, 2.5, 4.5)
    with raises_refusal("door_out_of_reach"):
        play.do(ANNE, "history.undo", seq=opened)
    play.do(ANNE, "history.undo")
    play.do(ANNE, "history.undo")
    assert play.view(ANNE)["doors"][play.door]["state"] == "closed"


def test_several_walls_change_together_or_not_at_all():
    play = DungeonWorld()
    with raises_refusal("wall_not_found"):
        play.do(GM, "walls.delete", ids=[play.door, "absent"])
    with raises_refusal("wall_repeated"):
        play.do(GM, "walls.delete", ids=[play.door, play.door])
    play.do(GM, "walls.delete", ids=list(play.view(GM)["walls"]))
    assert play.names(ANNE) == {"Hero", "Orc"}
    play.do(GM, "history.undo")
    assert play.names(ANNE) == {"Hero"}


def test_a_door_of_no_length_does_no_harm():
    play = DungeonWorld()
    play.wall(8.5, 4.5, 8.5, 4.5, door=True)
    play.move(ANNE, play.hero, 7.5, 4.5)
    assert play.names(ANNE) == {"Hero"}


def test_a_pause_stops_players_moves_and_doors_and_not_the_gms():
    play = DungeonWorld()
    play.move(ANNE, play.hero, 9.5, 4.5)
    play.do(GM, "game.pause", paused=True)
    assert play.view(ELOI)["stage"]["stage"]["paused"]
    for name, args in [
        ("token.move", {"id": play.hero, "x": 7, "y": 4}),
        ("door.set", {"id": play.door, "state": "open"}),
        ("history.undo", {}),
    ]:
        with raises_refusal("game_paused"):
            play.do(ANNE, name, **args)
    play.do(ANNE, "chat.send", text="Tea?")
    play.move(GM, play.hero, 9.5, 3.5)
    play.do(GM, "game.pause", paused=False)
    play.open(ANNE)
