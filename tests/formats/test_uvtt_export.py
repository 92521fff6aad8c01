"""Tests exporting a scene as a Universal VTT map."""

import base64
import json

import pytest

from tabard.formats.maps import read_map
from tabard.formats.uvtt_export import export_uvtt
from tabard.table.scenes import Scene
from tabard.testing import GM
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.verification.imported_maps import ends
from tests.support.worlds.in_memory import InMemoryWorld


def exported(play, scene, path=None, reveal=False):
    export = export_uvtt(play.state, play.state.get(Scene, scene), path, reveal=reveal)
    return b"".join(export.blocks()), {note.code: note.count for note in export.report.notes}


def through(content, tmp_path):
    plan, play, path = read_map(content, "map"), InMemoryWorld(), None
    scene = play.do(GM, "scene.import", **plan.scene("Map").plain() | {"picture": None})["id"]
    if plan.picture:
        (path := tmp_path / plan.picture.name).write_bytes(plan.picture.data)
    again, lost = exported(play, scene, path)
    return plan, read_map(again, "map"), lost


def contents(plan):
    parts = sorted(map(repr, plan.walls)), sorted(map(repr, plan.lights))
    return plan.width, plan.height, plan.picture, plan.baked_lighting, plan.settings, parts


def test_a_map_comes_back_from_an_export_as_it_went_in(tmp_path):
    dusk = tower_uvtt() | {"environment": {"baked_lighting": False, "ambient_light": "ff666666"}}
    before, after, lost = through(json_bytes(dusk), tmp_path)
    assert contents(after) == contents(before)
    assert (len(after.walls), after.settings, lost) == (9, {"darkness": 0.6}, {})


@pytest.mark.parametrize("name", ["sampleMap", "red-tower-cropped", "headmasters-quarters-0.2"])
def test_a_real_map_comes_back_from_an_export_as_it_went_in(samples, tmp_path, name):
    before, after, _ = through((samples / f"{name}.dd2vtt").read_bytes(), tmp_path)
    assert contents(after) == contents(before)


def test_a_real_foundry_scene_keeps_every_segment(samples, tmp_path):
    before, after, lost = through((samples / "v12-citadel.json").read_bytes(), tmp_path)
    assert sorted(map(ends, after.walls)) == sorted(map(ends, before.walls))
    assert (after.report("s").doors, lost["secret_doors_walled"]) == (21, 7)


def test_a_secret_door_is_written_as_any_other_wall_unless_the_gm_says_so():
    play = InMemoryWorld()
    scene = play.scene()
    play.do(GM, "wall.create", scene=scene, x1=1, y1=1, x2=2, y2=1, door=True, secret=True)
    content, lost = exported(play, scene)
    written = json.loads(content)
    assert written["line_of_sight"] == [[{"x": 1, "y": 1}, {"x": 2, "y": 1}]]
    assert (written["portals"], lost["secret_doors_walled"]) == ([], 1)
    content, lost = exported(play, scene, reveal=True)
    assert [wall.kind for wall in read_map(content, "map").walls] == ["door"]
    assert lost == {"secret_doors_shown": 1, "picture_blank": 1}


def test_all_that_the_format_cannot_hold_is_reported(tmp_path):
    play = InMemoryWorld()
    scene, other = play.scene(grid="hex_odd_rows"), play.scene()
    natures = [{"sight": "limited"}, {"way": "left"}, {"solid": False}, {"sight": "none"}]
    natures += [{"sight": "none", "solid": False}, {"door": True}]
    walls = [
        {"scene": scene, "x1": n, "y1": 0, "x2": n, "y2": 1} | w for n, w in enumerate(natures)
    ]
    door = play.do(GM, "walls.create", walls=walls)["ids"][-1]
    play.do(GM, "door.set", id=door, state="open")
    play.do(GM, "light.create", scene=scene, x=1, y=1, hidden=True)
    play.do(GM, "light.create", scene=scene, x=2, y=2, bright=1, dim=5)
    play.token(scene), play.token(other)
    (path := tmp_path / "map.gif").write_bytes(picture(40, 30, "GIF"))
    content, lost = exported(play, scene, path)
    ones = "door_states windows walls_open hidden_lights light_radii tokens grid picture_stretched"
    assert lost == dict.fromkeys(ones.split(), 1) | {"walls_plain": 3}
    written = json.loads(content)
    assert sorted((portal["position"]["x"], portal["closed"]) for portal in written["portals"]) == [
        (3, False),
        (5, True),
    ]
    assert [light["range"] for light in written["lights"]] == [5]
    assert base64.b64decode(written["image"], validate=True).startswith(b"\x89PNG")


@pytest.mark.parametrize(("width", "stretched"), [(201, False), (203, True)])
def test_an_export_and_an_import_agree_on_which_picture_is_stretched(tmp_path, width, stretched):
    play = InMemoryWorld()
    (path := tmp_path / "map.png").write_bytes(picture(width, 200))
    content, lost = exported(play, play.scene(width=10, height=10), path)
    notes = [note.code for note in read_map(content, "map").notes]
    assert ("picture_stretched" in lost, "picture_proportions" in notes) == (stretched, stretched)
