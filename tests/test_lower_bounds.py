"""Tests Tabard on the oldest version that it allows of each direct dependency."""

import io
import sys
import tomllib
from importlib.metadata import distribution, distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from PIL import Image

from tabard_protocol import Client
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.servers.http import http_client
from tests.support.servers.processes import ServerProcess, needs_install_tests, run_uv

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
pytestmark = needs_install_tests


def lower_bounds():
    declared = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["postgres"]]
    return {
        canonicalize_name(requirement.name): Version(bound.version)
        for requirement in map(Requirement, declared)
        if not requirement.marker or requirement.marker.evaluate()
        for bound in requirement.specifier
        if bound.operator == ">="
    }


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    """A Python that has those versions, and this checkout's code, which saves building a wheel."""
    venv = tmp_path_factory.mktemp("oldest")
    run_uv("venv", "--no-project", "--python", sys.executable, venv)
    lowest = "--resolution", "lowest-direct", "--only-binary", ":all:", "--no-compile-bytecode"
    declared = "-r", ROOT / "pyproject.toml", "--extra", "postgres"
    run_uv("pip", "install", "--python", venv, *lowest, *declared)
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "tabard.pth").write_text(f"{ROOT / 'server'}\n{ROOT / 'protocol'}\n", "utf-8")
    (metadata := packages / f"tabard-{PROJECT['version']}.dist-info").mkdir()
    for name in ("METADATA", "entry_points.txt"):
        (metadata / name).write_text(distribution("tabard").read_text(name), "utf-8")
    return venv / "bin/python", packages


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="some have no wheel for a later Python")
def test_each_declared_bound_can_be_installed_with_the_others(oldest):
    found = distributions(path=[str(oldest[1])])
    installed = {canonicalize_name(package.name): Version(package.version) for package in found}
    bounds = lower_bounds()
    assert len(bounds) >= len(PROJECT["dependencies"])
    assert {name: installed[name] for name in bounds} == bounds


@pytest.mark.both_stores
async def test_a_game_is_played_on_the_oldest_versions(oldest, tmp_path, database_url):
    command = [oldest[0], "-c", "from tabard.cli import main; main()"]
    data = ["--data", tmp_path / "data", *(["--database", database_url] if database_url else [])]
    with ServerProcess(tmp_path / "data", command=[*command, "serve", *data]) as served:
        link = served.new_world()
        anne = served.invite(link, "player", "Anne")
        scene = served.call(
            link["token"], "POST", "maps?filename=t.uvtt", content=json_bytes(tower_uvtt())
        )
        art = served.call(link["token"], "POST", "pictures", content=picture(900, 600, "WEBP"))

        async with Client(link["url"]) as gm:
            await gm.command("scene.update", {"id": scene["scene"], "vision": True})
            await gm.command("scene.activate", {"id": scene["scene"]})
            hero = {"scene": scene["scene"], "name": "Hero", "x": 2.5, "y": 2.5}
            hero |= {"picture": art["picture"], "owner": anne["seat"]}
            made = await gm.command("token.create", hero)
            async with Client(anne["url"]) as player:
                moved = await player.command("token.move", made.result | {"x": 3.5, "y": 2.5})
                assert player.view["tokens"][made.result["id"]]["x"] == 3.5
                assert (await player.command("chat.send", {"text": "/r 4d1"})).result["total"] == 4
            await gm.command("history.undo", {"seq": moved.seq})
            assert gm.view["tokens"][made.result["id"]]["x"] == 2.5

        host = {"Authorization": f"Bearer {served.host_token}"}
        async with http_client(base_url=served.url, headers=host) as http:
            assert 'outcome="accepted"' in (await http.get("/metrics")).text
            for system in ("generic", "etoiles", "starwars", "polaris", "systotem", "empire"):
                assert (await http.get(f"/api/systems/{system}")).json()["sheets"]
            preview = await http.get(f"/pictures/{art['picture']}/previews/768")
            assert max(Image.open(io.BytesIO(preview.content)).size) == 768
            archive = await http.get(f"/api/worlds/{link['world']}/archive")
            assert (await http.post("/api/archives", content=archive.content)).status_code == 201
            recap = await http.get(
                "/api/recap", headers={"Authorization": f"Bearer {link['token']}"}
            )
            assert recap.status_code == 200
        assert served.errors.read_text() == ""
