"""Tests importing Foundry scenes."""

import json
from math import sqrt

import pytest

from tabard.formats.maps import read_map
from tabard.geometry.grids import GridLayout
from tabard.geometry.segments import Segment
from tabard.table.scenes import Scene
from tabard.table.wall_geometry import wall_geometry
from tabard.testing import ANNE, GM
from tests.support.samples.foundry_scenes import cellar, wall
from tests.support.samples.pictures_and_maps import json_bytes
from tests.support.verification.imported_maps import ends, notes, quoted
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def read(document):
    return read_map(json_bytes(document), "fvtt-Scene.json")


@pytest.mark.parametrize(
    ("name", "cells", "counts", "first"),
    [
        ("v9-tomb-level1", (70, 50), (397, 11, 7, 20, 2), (4.75, 50.25, 6.87, 49.37)),
        ("v12-citadel", (67, 44), (801, 28, 7, 11, 35), (32, 8, 32.5, 8)),
        ("v14-citadel", (67, 44), (801, 28, 7, 11, 35), (32, 8, 32.5, 8)),
    ],
)
def test_a_real_scene_gives_its_counts_and_its_first_wall(samples, name, cells, counts, first):
    plan = read_map((samples / f"{name}.json").read_bytes(), name)
    told = plan.report("s")
    assert (told.walls, told.doors, told.secret_doors, told.lights, told.tokens) == counts
    assert (told.cells, ends(plan.walls[0])) == (cells, first)
    scene = plan.scene(name)
    assert (scene.vision, scene.darkness, scene.distance, scene.unit) == (True, 1, 5, "ft")
    assert [(t.hidden, t.name_hidden) for t in scene.tokens] == [(True, True)] * told.tokens


@pytest.mark.parametrize("version", [9, 10, 14])
def test_every_version_places_things_from_the_pictures_corner(version):
    plan = read(cellar(version, shift=(20, -30)))
    scene = plan.scene("file")
    assert (scene.name, scene.width, scene.height) == ("Cave d’Éloi", 10, 8)
    assert (scene.grid, scene.grid_x, scene.grid_y) == ("square", 0.2, 0.7)
    assert ends(scene.walls[0]) == (2.2, 0.7, 2.2, 4.7)
    (light,), (rat,) = scene.lights, scene.tokens
    assert (light.x, light.y, light.bright, light.dim, light.colour) == (1.2, 1.7, 2, 4, "#ff8800")
    assert (rat.name, rat.x, rat.y, rat.size, rat.hidden) == ("Rat", 5.2, 1.7, 2, True)
    assert list(notes(plan)) == ["picture_missing", "tokens_bare", "scene_dark"]


def test_the_padding_is_rounded_as_foundry_rounds_it():
    walls = [{"c": [1200, 1200, 1350, 1200]}]
    plan = read(cellar(width=4200, height=4200, grid={"size": 150}, walls=walls))
    assert ends(plan.walls[0]) == (0, 0, 1, 0)


@pytest.mark.parametrize(
    ("type", "grid", "origin", "offset"),
    [
        (2, "hex_odd_rows", (350, 150 * sqrt(3)), (0.5, 0)),
        (3, "hex_even_rows", (350, 150 * sqrt(3)), (0.5, 0)),
        (4, "hex_odd_columns", (150 * sqrt(3), 250), (0, 0.5)),
        (5, "hex_even_columns", (150 * sqrt(3), 250), (0, 0.5)),
    ],
)
def test_a_hex_scene_pads_by_interleaved_steps(type, grid, origin, offset):
    token = {"x": origin[0], "y": origin[1]}
    plan = read(cellar(grid={"size": 100, "type": type}, tokens=[token]))
    scene = plan.scene("")
    assert (scene.grid, (scene.grid_x, scene.grid_y)) == (grid, offset)
    centre = (0.5, 1 / sqrt(3)) if "rows" in grid else (1 / sqrt(3), 0.5)
    assert (scene.tokens[0].x, scene.tokens[0].y) == pytest.approx(centre)


@pytest.mark.parametrize("type", [2, 3, 4, 5])
@pytest.mark.parametrize("version", [9, 12])
def test_an_old_hex_grid_is_measured_from_point_to_point_and_padded_like_squares(type, version):
    """Both tokens are in the canvas's fifth line of hexes, and lines are 75 px apart."""
    first = 4 * 86.6 - (43.3 if type in (2, 4) else 0)
    corners = [(along, 300) if type < 4 else (300, along) for along in (first, first + 866)]
    old = {"flags": {"core": {"legacyHex": True}}, "grid": {"size": 100, "type": type}}
    tokens = [{"x": x, "y": y} for x, y in corners]
    document = cellar(version, tokens=tokens, **({"gridType": type} if version == 9 else old))
    scene = read(document).scene("")
    layout, cell = GridLayout(scene.grid, origin=(scene.grid_x, scene.grid_y)), 50 * sqrt(3)
    places = [(token.x, token.y) for token in scene.tokens]
    assert layout.measure(*places) == pytest.approx(10, abs=0.001)
    for place in places:
        assert layout.footprint(place, 1) == [pytest.approx(place, abs=0.001)]
    assert ends(scene.walls[0]) == pytest.approx([px / cell for px in (200, 100, 200, 500)])
    assert scene.width == pytest.approx(1000 / cell)


def test_the_flag_of_old_hexes_changes_nothing_on_squares():
    assert read(cellar(flags={"core": {"legacyHex": True}})) == read(cellar())


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({}, ("wall", None, "blocks", True, False)),
        ({"sight": 0}, ("wall", None, "none", True, False)),
        ({"sight": 10, "move": 0}, ("wall", None, "limited", False, False)),
        ({"sight": 30, "threshold": {"sight": 10}}, ("wall", None, "none", True, False)),
        ({"sight": 30}, ("wall", None, "blocks", True, False)),
        ({"sense": 1, "move": 1}, ("wall", None, "blocks", True, False)),
        ({"sense": 0, "move": 1}, ("wall", None, "none", True, False)),
        ({"sense": "2", "move": 0}, ("wall", None, "limited", False, False)),
        ({"sense": 0, "sight": 20}, ("wall", None, "blocks", True, False)),
        ({"sense": 0, "door": 1}, ("door", "closed", "none", True, False)),
        ({"door": 1, "ds": 1}, ("door", "open", "blocks", True, False)),
        ({"door": 2, "ds": 2}, ("door", "locked", "blocks", True, True)),
    ],
)
def test_a_wall_keeps_its_nature(written, expected):
    (imported,) = read(cellar(walls=[wall(**written)])).walls
    assert (
        imported.kind,
        imported.state,
        imported.sight,
        imported.solid,
        imported.secret,
    ) == expected


@pytest.mark.parametrize(("direction", "stopped"), [(0, [1, 1]), (1, [0, 1]), (2, [1, 0])])
def test_a_one_way_wall_stops_those_whom_foundry_stops(direction, stopped):
    """Foundry stops what travels at the wall's angle plus a quarter turn, for `dir` 1: this wall
    runs south, so that is westwards."""
    play = InMemoryWorld()
    id = play.do(GM, "scene.import", **read(cellar(walls=[wall(dir=direction)])).scene("").plain())
    walls = wall_geometry(play.state, play.state.get(Scene, id["id"])).movement_barriers
    east, west = Segment(1, 3, 3, 3), Segment(3, 3, 1, 3)
    assert [bool(walls.blocks(path)) for path in (east, west)] == stopped


def test_what_was_hidden_reaches_no_player():
    play = InMemoryWorld()
    tokens = [{"name": "Rat", "x": 700, "y": 300, "hidden": True}, {"name": "Cat", "x": 0, "y": 0}]
    scene = read(cellar(tokens=tokens, tokenVision=False)).scene("")
    play.do(GM, "scene.activate", id=play.do(GM, "scene.import", **scene.plain())["id"])
    assert [token["name"] for token in play.view(ANNE)["tokens"].values()] == ["Cat"]
    assert len(play.view(GM)["tokens"]) == 2


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *(({"displayName": mode}, "?") for mode in (0, 10, 20, 40)),
        *(({"displayName": mode}, "Cat") for mode in (30, "50")),
        ({"displayName": 50, "disposition": -2}, "?"),
    ],
)
def test_players_read_a_name_only_if_foundry_shows_it_to_everyone(written, name):
    play = InMemoryWorld()
    plan = read(cellar(tokens=[{"name": "Cat", "x": 0, "y": 0} | written], tokenVision=False))
    play.do(GM, "scene.activate", **play.do(GM, "scene.import", **plan.scene("").plain()))
    assert [token["name"] for token in play.view(ANNE)["tokens"].values()] == [name]
    assert ("names_hidden" in notes(plan)) == (name == "?")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"vision": True, "dimSight": 18, "brightSight": 9, "dimLight": 6}, (None, 12.5, 0, 4.5)),
        ({"sight": {"enabled": True, "range": 9}, "light": {"bright": 3}}, (None, 6.5, 2.5, 2.5)),
        ({"width": 3, "height": 3, "light": {"dim": 1.5}}, (None, 0, 0, 2.5)),
        ({"sight": {"range": None}}, (None, 10_000, 0, 0)),
        ({"sight": {"enabled": False, "range": 9}}, (None, 0, 0, 0)),
        ({"detectionModes": [{"id": "lightPerception", "range": 30}]}, (20.5, 0, 0, 0)),
        ({"detectionModes": {"lightPerception": {"range": 30}}}, (20.5, 0, 0, 0)),
    ],
)
def test_a_token_keeps_its_sight_and_its_light_in_cells_from_its_edge(written, expected):
    (token,) = read(cellar(tokens=[{"x": 0, "y": 0} | written])).tokens
    assert (token.sight, token.darkvision, token.light_bright, token.light_dim) == expected


@pytest.mark.parametrize(
    ("written", "darkness"),
    [
        ({"darkness": 0}, 1),
        ({"darkness": 0.3, "globalLight": True}, 0.3),
        ({"darkness": 0.6, "globalLight": True, "globalLightThreshold": 0.5}, 1),
        ({"environment": {"darknessLevel": 1, "globalLight": {"enabled": True}}}, 0.8),
        ({"darkness": 0.2, "tokenVision": False}, 0.2),
        ({"darkness": 0, "lights": []}, 0),
        ({"darkness": 1, "lights": []}, 1),
    ],
)
def test_darkness_is_full_where_foundry_shows_only_what_is_lit(written, darkness):
    assert read(cellar(**written)).scene("").darkness == darkness


@pytest.mark.parametrize(
    ("units", "expected"),
    [("Feet", (2, "ft")), ("km", (2000, "m")), ("mètres", (2, "m")), ("parsecs", (2, "m"))],
)
def test_distances_come_in_metres_or_feet(units, expected):
    plan = read(cellar(grid={"distance": 2, "units": units}))
    assert (plan.settings["distance"], plan.settings["unit"]) == expected
    assert ("unit_unknown" in notes(plan)) == (units == "parsecs")


def test_whatever_is_dropped_or_changed_is_counted_and_reported():
    document = cellar(14, tiles=[{}, {}], notes=[{}], regions=[{}], drawings=[{}], sounds=[{}])
    document["walls"] += [wall(levels=["attic"]), wall(c=[1, 2]), wall(sight=40), wall(light=0)]
    document["walls"] += [wall(c=[0, 0, 50, 0], door=2), wall(c=[500, 300, 500, 300])]
    lights = [{"negative": True, "dim": 3}, {"angle": 90, "dim": 3, "darkness": {"min": 0.5}}]
    document["lights"] += [{"x": 400, "y": 400, "config": config} for config in lights]
    document["tokens"] += [None, {"x": 0, "y": 0, "level": "attic"}, {"x": 0, "y": 0, "width": 3}]
    document["levels"][1]["textures"] = {"rotation": 90}
    plan = read(document)
    told = plan.report("s")
    assert (told.walls, told.doors, told.secret_doors, told.lights, told.tokens) == (6, 1, 1, 3, 4)
    assert [light.hidden for light in plan.lights] == [False, True]
    ones = """zero_length unreadable_parts unreadable_tokens walls_by_distance walls_light_differs
        darkness_dropped lights_reshaped tokens_oblong pins_dropped regions_dropped
        drawings_dropped sounds_dropped"""
    assert notes(plan) == {
        **{code: {"count": 1} for code in ones.split()},
        **{code: {"count": 2} for code in ("other_levels", "tiles_dropped", "tokens_bare")},
        **{code: {} for code in ("picture_missing", "picture_transformed", "scene_dark")},
        "outside_picture": {"segments": 0, "portals": 1},
    }


@pytest.mark.parametrize("version", [9, 12])
def test_a_scene_as_people_save_it_reads_like_a_clean_one(version):
    text = json.dumps(quoted(cellar(version)), ensure_ascii=False, indent=2)
    assert read_map(text.encode("utf-16"), "scene.txt") == read(cellar(version))


@pytest.mark.parametrize(
    "fault",
    [
        {"width": None},
        {"grid": {"size": 0}},
        {"grid": {"size": "large"}},
        {"grid": {"type": 9}},
        {"grid": {"distance": 0}},
        {"padding": 1e300},
        {"padding": "n/a"},
        {"walls": "many"},
    ],
)
def test_a_scene_that_cannot_be_measured_is_refused_with_the_field(fault):
    with raises_refusal("map_invalid"):
        read(cellar(**fault))
