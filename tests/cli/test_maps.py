"""Tests importing and exporting maps from the command line."""

from tests.support.samples.foundry_scenes import cellar, wall
from tests.support.samples.pictures_and_maps import json_bytes, tower_uvtt


def test_a_foundry_scene_goes_in_and_comes_out_as_universal_vtt(ask, run, tmp_path):
    (tmp_path / "cave.json").write_bytes(json_bytes(cellar(walls=[wall(), wall(door=2)])))
    world = ask("new", "W")["world"]
    first = ask("import", "cave.json", "--world", world)
    assert [first[key] for key in ("walls", "doors", "secret_doors", "tokens")] == [1, 1, 1, 1]
    written = ask("export-scene", world, "cave d’éloi", "Cave d’Éloi.dd2vtt")
    assert (written["walls"], written["doors"]) == (2, 0)
    assert "so that they stay secret: 1." in written["warnings"][0]
    again = ask("import", "Cave d’Éloi.dd2vtt", "--world", world)
    assert (again["cells"], again["walls"], again["lights"]) == ([10, 8], 2, 1)

    status, _, err = run("export-scene", world, "Cave d’Éloi", "twice.dd2vtt")
    assert status
    assert first["scene"] in err
    assert again["scene"] in err
    assert not (tmp_path / "twice.dd2vtt").exists()
    assert ask("export-scene", world, first["scene"], "doors.dd2vtt", "--reveal")["doors"] == 1


def test_a_map_with_walls_comes_with_vision_unless_the_file_or_the_gm_says_not(ask, run, tmp_path):
    world = ask("new", "W")["world"]
    for document, options, vision in [
        (tower_uvtt(), (), True),
        (tower_uvtt(), ("--no-vision",), False),
        (tower_uvtt() | {"line_of_sight": [], "portals": []}, (), False),
        (cellar(), (), True),
        (cellar(tokenVision=False), (), False),
        (cellar(tokenVision=False), ("--vision",), True),
    ]:
        (tmp_path / "map.json").write_bytes(json_bytes(document))
        _, out, _ = run("import", "map.json", "--world", world, *options)
        assert f"Vision is {'on' if vision else 'off'}" in out
