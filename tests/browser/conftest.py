import os

import pytest
from playwright.async_api import async_playwright

from tabard_protocol import Client
from tests.support.processes import Served
from tests.support.screens import CHROMIUM_FLAGS, Screen, find_chromium


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    if path is None:
        reason = "no Chromium or Chrome on the PATH; install one, or name it in TABARD_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path


@pytest.fixture
def served(chromium, tmp_path):
    with Served(tmp_path / "data") as served:
        yield served
        assert "Traceback" not in served.errors.read_text()


@pytest.fixture
async def visit(chromium):
    """Opens a link in a browser profile of its own. No page may log an error."""
    screens = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)

        async def visit(url, **options):
            defaults = {"viewport": {"width": 1100, "height": 700}, "locale": "en-GB"}
            context = await browser.new_context(**defaults | options)
            screens.append(Screen(await context.new_page()))
            await screens[-1].page.goto(url)
            return screens[-1]

        yield visit
        await browser.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture
async def hall(served):
    """A world with an active 12 x 8 scene, where Anne owns Hero. The value is a GM's bot."""
    link = served.new_world()
    async with Client(link["url"]) as gm:
        gm.link, gm.anne = link, served.invite(link, "player", "Anne")
        scene = await gm.command("scene.create", {"name": "Hall", "width": 12, "height": 8})
        await gm.command("scene.activate", scene.result)
        gm.scene = scene.result["id"]
        hero = {"name": "Hero", "x": 2.5, "y": 2.5, "owner": gm.anne["seat"]}
        tokens = [{"scene": gm.scene, **one} for one in (hero, {"name": "Orc", "x": 5.5, "y": 5.5})]
        gm.hero, gm.orc = (await gm.command("tokens.create", {"tokens": tokens})).result["ids"]
        yield gm
