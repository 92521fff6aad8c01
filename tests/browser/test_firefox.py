"""Tests a player's first minutes in Firefox."""

import asyncio
import os

import pytest

from tabard_protocol import Client
from tests.support.browser.firefox import find_firefox, run_firefox, wait_until
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.processes import ServerProcess

FLOOR = 0x40, 0xA0, 0x60
ENTER = "\ue007"


@pytest.fixture
def firefox(tmp_path):
    program = find_firefox()
    if program is None:
        reason = "no Firefox on the PATH; install one, or name it in TABARD_FIREFOX"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with run_firefox(program, tmp_path / "firefox") as firefox:
        yield firefox


async def furnish(url, floor, owner):
    """A dark hall where Hero stands by a lamp. An orc has another, behind the wall at x = 8."""
    async with Client(url) as gm:
        hall = {"name": "Hall", "width": 12, "height": 8, "picture": floor, "vision": True}
        scene = (await gm.command("scene.create", hall)).result
        await gm.command("scene.update", scene | {"darkness": 1})
        here = {"scene": scene["id"]}
        await gm.command("wall.create", here | {"x1": 8, "y1": 0, "x2": 8, "y2": 8})
        for x in (2.5, 10.5):
            light = {"x": x, "y": 3.5, "bright": 2.5, "dim": 3, "colour": "#ffffff"}
            await gm.command("light.create", here | light)
        await gm.command(
            "token.create", here | {"name": "Hero", "x": 2.5, "y": 2.5, "owner": owner}
        )
        await gm.command("token.create", here | {"name": "Orc", "x": 10.5, "y": 2.5})
        await gm.command("scene.activate", scene)


async def stored_tokens(url):
    async with Client(url) as gm:
        return {token["name"]: (token["x"], token["y"]) for token in gm.view["tokens"].values()}


def look(colour):
    red, green, blue = colour
    if max(colour) < 45:
        return "dark"
    return "floor" if green > 140 and green - 30 > blue > red else "other"


def test_a_player_joins_sees_a_lit_scene_drags_a_token_and_rolls(firefox, tmp_path):
    def sees(expected, name):
        shot = tmp_path / f"{name}.png"
        wait_until(
            lambda: firefox.colours(expected, shot),
            lambda colours: [*map(look, colours)] == [*expected.values()],
        )

    with ServerProcess(tmp_path / "data") as served:
        gm = served.new_world()
        anne = served.invite(gm, "player", "Anne")
        floor = served.call(
            gm["token"], "POST", "pictures", content=picture(600, 400, colour=FLOOR)
        )
        asyncio.run(furnish(gm["url"], floor["picture"], anne["seat"]))

        firefox.driver.navigate(anne["url"])
        wait_until(firefox.drawn, [("Hero", 2.5, 2.5)].__eq__)
        # The map would also be drawn without WebGL, which is not what players get.
        assert firefox.evaluate("!!document.querySelector('canvas').getContext('webgl2')")
        unlit = {(6.5, 6.5): "dark", (9.5, 3.5): "dark"}
        sees({(2.3, 2.3): "other", (3.3, 4.3): "floor", **unlit}, "joined")

        firefox.drag((2.5, 2.5), (3.5, 4.5))
        sees({(2.3, 2.3): "floor", (3.3, 4.3): "other", **unlit}, "moved")

        firefox.find("[aria-label=Message]").send_keys(f"/r 3d1+39{ENTER}")
        wait_until(lambda: firefox.find("[role=log]").text, lambda text: "42" in text.split())
        sees(unlit, "rolled")
        assert asyncio.run(stored_tokens(gm["url"]))["Hero"] == (3.5, 4.5)
        assert firefox.errors() == []
        assert served.errors.read_text() == ""
