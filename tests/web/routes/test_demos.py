"""Tests which demo a new world is given."""

from dataclasses import replace

import pytest

from tabard.demo.builder import find_demo
from tabard.systems import registry
from tests.support.worlds.in_memory import raises_refusal


@pytest.mark.parametrize(
    ("system", "key"),
    [
        ("generic", "chapel"),
        ("etoiles", "battle"),
        ("starwars", "dogfight"),
        ("polaris", "station"),
        ("systotem", "roadside"),
        ("empire", "spaceport"),
    ],
)
def test_with_no_key_a_systems_first_demo_is_chosen(system, key):
    assert find_demo(system, None).key == key


def test_a_demo_that_the_system_lacks_is_refused_as_such(monkeypatch):
    with raises_refusal("demo_not_found"):
        find_demo("polaris", "chapel")
    monkeypatch.setitem(registry.installed(), "bare", replace(registry.find("polaris"), demos=()))
    with raises_refusal("demo_absent"):
        find_demo("bare", None)


async def test_a_world_with_a_system_and_a_demo_but_no_key_gets_that_systems_demo(server):
    new = {"name": "W", "system": "systotem", "demo": "fr"}
    scenes = []
    for asked in (new, new | {"demo_key": "roadside"}):
        made = await server.call(server.host, "POST", "/api/worlds", json=asked)
        assert made.status_code == 201
        view = await server.fresh_view(server.seat("gm", world=made.json()["world"]))
        scenes.append([scene["name"] for scene in view["scenes"].values()])
    assert scenes[0] == scenes[1] != []
