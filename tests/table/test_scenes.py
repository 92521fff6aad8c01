"""Tests preparing, activating, resizing and deleting scenes."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tabard.testing.harness import PICTURES
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


@pytest.mark.parametrize("seat", [ANNE, SPECTATOR])
def test_a_scene_is_prepared_unseen_and_then_replaces_the_active_one(seat):
    play = InMemoryWorld()
    hall, cellar = play.scene(), play.scene(active=False, name="Cellar")
    orc, rat = play.token(hall), play.token(cellar)
    assert (list(play.view(seat)["scenes"]), list(play.view(seat)["tokens"])) == ([hall], [orc])
    play.do(GM, "scene.activate", id=cellar)
    assert (list(play.view(seat)["scenes"]), list(play.view(seat)["tokens"])) == ([cellar], [rat])
    play.do(GM, "scene.activate", id=None)
    assert (play.view(seat)["scenes"], play.view(seat)["tokens"]) == ({}, {})


def test_a_scene_has_a_scale_in_metres_or_feet():
    play = InMemoryWorld()
    id = play.scene()
    assert {"distance": 1.5, "unit": "m"}.items() <= play.view(ANNE)["scenes"][id].items()
    play.do(GM, "scene.update", id=id, distance=5, unit="ft")
    assert {"distance": 5, "unit": "ft"}.items() <= play.view(ANNE)["scenes"][id].items()
    with raises_refusal("argument_choice", field="unit", choices="'m', 'ft'"):
        play.do(GM, "scene.update", id=id, unit="lieue")


def test_deleting_a_scene_takes_what_lies_on_it_and_nothing_else():
    play = InMemoryWorld()
    kept = play.token(play.scene())
    doomed = play.scene()
    play.token(doomed)
    play.do(GM, "wall.create", scene=doomed, x1=0, y1=0, x2=1, y2=1)
    play.do(GM, "scene.delete", id=doomed)
    view = play.view(GM)
    assert (list(view["tokens"]), view["walls"]) == ([kept], {})
    assert view["stage"]["stage"]["scene"] is None


def test_only_a_door_can_be_opened():
    play = InMemoryWorld()
    wall = play.do(GM, "wall.create", scene=play.scene(), x1=0, y1=0, x2=1, y2=1)["id"]
    with raises_refusal("door_not_found"):
        play.do(GM, "door.set", id=wall, state="open")


@pytest.mark.parametrize(("picture", "place"), [(PICTURES[0], (8, 3)), (None, (4, 6))])
def test_what_lies_on_a_picture_follows_it_when_the_scene_is_resized(picture, place):
    play = InMemoryWorld()
    wall = {"x1": 0, "y1": 0, "x2": 4, "y2": 6, "kind": "wall"}
    light = {"x": 4, "y": 6, "bright": 1, "dim": 2, "colour": "#ffffff", "intensity": 1}
    map = {"name": "Inn", "width": 10, "height": 10, "walls": [wall], "lights": [light]}
    inn = play.do(GM, "scene.import", picture=picture, **map)["id"]
    play.token(inn, x=4, y=6)
    play.do(GM, "scene.update", id=inn, width=20, height=5)
    (token,), (wall,), (light,) = (play.view(GM)[k].values() for k in ("tokens", "walls", "lights"))
    assert {(token["x"], token["y"]), (wall["x2"], wall["y2"]), (light["x"], light["y"])} == {place}
