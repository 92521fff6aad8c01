"""Tests importing Universal VTT maps and bare pictures."""

import base64
import json
import textwrap

import pytest

from tabard.formats.maps import read_map, scene_name
from tabard.testing import GM
from tests.support.samples.pictures_and_maps import json_bytes, picture, points, tower_uvtt
from tests.support.verification.imported_maps import ends, notes, quoted
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def read(document):
    return read_map(json_bytes(document), "tower.dd2vtt")


def counts(plan):
    report = plan.report("s")
    return report.cells, report.walls, report.object_walls, report.doors, report.lights


@pytest.mark.parametrize(
    ("name", "expected", "first"),
    [
        ("sampleMap", ((10, 10), 7, 59, 2, 2), (5, 1, 5, 1.5)),
        ("red-tower-cropped", ((10, 12), 441, 0, 41, 0), (5, 0, 5, 2)),
        ("headmasters-quarters-0.2", ((10, 10), 14, 0, 6, 0), (6.876953, 1, 7, 1)),
        ("azheim-no-walls", ((8, 8), 0, 0, 0, 0), None),
    ],
)
def test_a_real_map_gives_its_counts_and_its_first_kept_wall(samples, name, expected, first):
    plan = read_map((samples / f"{name}.dd2vtt").read_bytes(), name)
    assert counts(plan) == expected
    assert next(map(ends, plan.walls), None) == first
    assert plan.picture


def test_the_report_on_a_real_cropped_map_says_what_lies_outside(samples):
    plan = read_map((samples / "red-tower-cropped.dd2vtt").read_bytes(), "tower")
    assert "351 segments and 37 portals lie outside the picture" in plan.report("s").warnings[0]


def test_the_origin_is_taken_from_walls_doors_and_lights_but_not_from_the_size():
    plan = read(tower_uvtt())
    assert counts(plan) == ((10, 10), 5, 2, 2, 1)
    assert ends(plan.walls[0]) == (5, 1, 5, 1.5)
    doors = [(ends(wall), wall.sight) for wall in plan.walls if wall.state == "closed"]
    assert doors == [((5, 1.5, 5, 2.5), "blocks"), ((5, 7.5, 5, 8.5), "none")]
    light = {"x": 6, "y": 2, "bright": 2.5, "dim": 5, "colour": "#4dd569", "intensity": 1.5}
    assert [imported.plain() for imported in plan.lights] == [light | {"hidden": False}]


def test_what_is_dropped_is_still_counted_and_is_reported():
    document = tower_uvtt()
    document["line_of_sight"] += [points((40, 2), (41, 2), (42, 2)), points((4, 4), (4, 4))]
    document["line_of_sight"] += [points((4, 4), ("NaN", 4)), None]
    document["portals"] += [{"bounds": points((50, 1), (51, 1))}, {}]
    document["lights"] += [{"position": {"x": x, "y": 3}, "range": 3} for x in (14, 16)]
    plan = read(document)
    assert counts(plan) == ((10, 10), 10, 2, 4, 3)
    assert (len(plan.walls), len(plan.lights)) == (9, 2)
    assert notes(plan) == {
        "outside_picture": {"segments": 2, "portals": 1},
        "zero_length": {"count": 1},
        "lights_outside": {"count": 1},
        "unreadable_parts": {"count": 3},
        "objects_do_not_block": {},
        "portals_open": {"count": 1},
    }


@pytest.mark.parametrize(
    ("ambient", "baked", "lit", "darkness"),
    [
        ("ff000000", False, True, 1),
        ("ff203380", False, True, 0.5),
        (None, False, True, 0),
        ("ff000000", True, True, 0),
        ("ff000000", False, False, 0),
    ],
)
def test_a_map_is_dark_only_if_it_has_lights_that_are_not_painted(ambient, baked, lit, darkness):
    document = tower_uvtt() | {"environment": {"baked_lighting": baked, "ambient_light": ambient}}
    scene = read(document if lit else document | {"lights": []}).scene("Tower")
    assert (scene.darkness, scene.vision) == (darkness, True)


IMAGE = tower_uvtt()["image"]
FORMS = {
    "UTF-8 mark": json.dumps(tower_uvtt()).encode("utf-8-sig"),
    "UTF-16": json.dumps(tower_uvtt()).encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + json.dumps(tower_uvtt())).encode("utf-16-be"),
    "Windows lines": json.dumps(tower_uvtt(), indent=2).replace("\n", "\r\n").encode() + b"\r\n",
    "Windows text": json.dumps(tower_uvtt() | {"by": "Zoé"}, ensure_ascii=False).encode("cp1252"),
    "strings, keys reversed": json_bytes(quoted(tower_uvtt())),
    "unknown format": json_bytes(tower_uvtt() | {"format": 9.9}),
    "data URL": json_bytes(tower_uvtt() | {"image": f"data:image/png;base64,{IMAGE}"}),
    "wrapped picture": json_bytes(tower_uvtt() | {"image": textwrap.fill(IMAGE, 76)}),
    "unpadded picture": json_bytes(tower_uvtt() | {"image": IMAGE.rstrip("=")}),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    assert read_map(FORMS[form], "misnamed.png") == read(tower_uvtt())


def test_optional_keys_may_be_missing():
    door = {"bounds": points((1, 1), (2, 1))}
    plan = read({"resolution": {"pixels_per_grid": 16}, "image": IMAGE, "portals": [door]})
    assert counts(plan) == ((10, 10), 0, 0, 1, 0)
    assert plan.walls[0].state == "closed"


def test_a_path_in_place_of_the_picture_is_never_opened(tmp_path):
    path = tmp_path / "map.png"
    path.write_bytes(picture())
    plan = read(tower_uvtt() | {"image": str(path)})
    assert (plan.picture, len(plan.walls)) == (None, 9)
    assert "picture_missing" in notes(plan)


def test_a_picture_of_other_proportions_is_reported():
    plan = read(tower_uvtt() | {"image": base64.b64encode(picture(160, 80)).decode()})
    assert notes(plan)["picture_proportions"] == {"width": 160, "height": 80}


BROKEN = {
    "file_empty": [b""],
    "file_bad_json": [json_bytes(tower_uvtt())[:-40], b"// Mine\n" + json_bytes(tower_uvtt())],
    "file_unrecognised": [b"[1]", b"{}", b"PK\x03\x04\xff\xfe", b"<svg/>", b'{"a":' * 100_000],
    "map_invalid": [
        json_bytes(tower_uvtt() | {"resolution": {"map_size": {"x": 0, "y": 5}}}),
        json_bytes(tower_uvtt() | {"resolution": {"map_size": {"x": 10**400, "y": 5}}}),
        json_bytes(tower_uvtt() | {"resolution": "large"}),
        json_bytes(tower_uvtt() | {"portals": "none"}),
    ],
    "picture_damaged": [json_bytes(tower_uvtt() | {"image": IMAGE[:200]})],
    "picture_unrecognised": [json_bytes(tower_uvtt() | {"image": "QUJD" * 2000})],
}


@pytest.mark.parametrize("code", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(code):
    for content in BROKEN[code]:
        with raises_refusal(code):
            read_map(content, "map.dd2vtt")


@pytest.mark.parametrize(
    ("name", "pixels", "cells", "guessed"),
    [
        ("Inn [30x20].png", (900, 600), (30, 20), False),
        ("Inn 900x600.png", (900, 600), (9, 6), True),
        ("Inn 10x10.png", (1400, 700), (10, 5), True),
        ("Sketch.png", (1234, 567), (12.34, 5.67), True),
        ("Dot.png", (1, 1), (1, 1), True),
    ],
)
def test_a_bare_picture_gets_a_grid(name, pixels, cells, guessed):
    plan = read_map(picture(*pixels), name)
    assert (plan.report("s").cells, "grid_guessed" in notes(plan)) == (cells, guessed)


@pytest.mark.parametrize(
    ("filename", "name"),
    [
        ("Fore\u0302t v1.2.dd2vtt", "Forêt v1.2"),
        ("C:\\a\\b\n c.png", "b c"),
        (".png", "?"),
        ("👩\u200d🔧.png", "👩\u200d🔧"),
    ],
)
def test_a_scene_is_named_after_its_file(filename, name):
    assert scene_name(filename) == name


def test_a_portal_that_lies_on_an_unbroken_wall_opens_it():
    document = tower_uvtt() | {
        "line_of_sight": [points((7, 1), (7, 11))],
        "objects_line_of_sight": [],
    }
    play = InMemoryWorld()
    play.do(
        GM,
        "scene.import",
        **read_map(json_bytes(document | {"image": None}), "").scene("Tower").plain(),
    )
    walls = sorted((w["y1"], w["y2"], w["kind"]) for w in play.view(GM)["walls"].values())
    assert walls == [
        (0, 1.5, "wall"),
        (1.5, 2.5, "door"),
        (2.5, 7.5, "wall"),
        (7.5, 8.5, "door"),
        (8.5, 10, "wall"),
    ]
