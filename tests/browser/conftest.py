"""The Chromium, the servers and the starting world that the browser tests share."""

import os

import pytest
from playwright.async_api import async_playwright

from tabard_protocol import Client
from tests.support.browser.chromium import find_chromium, run_chromium
from tests.support.browser.tab import BrowserTab
from tests.support.servers.processes import ServerProcess


async def draw_cheaply(page):
    """Leave the map a hundredth of its pixels, and run CSS animations ten times as fast.

    With no graphics card they are most of a test's time. Layout and drawing calls stay the same.
    """
    await page.context.add_init_script(
        'Object.defineProperty(window, "devicePixelRatio", {value: 0.1})'
    )
    session = await page.context.new_cdp_session(page)
    await session.send("Animation.enable")
    await session.send("Animation.setPlaybackRate", {"playbackRate": 10})
    page.screenshot = lambda **_: pytest.fail("To look at pixels, use @pytest.mark.pixels")


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of the browser that this process's tests share."""
    path = find_chromium()
    if path is None:
        reason = "no Chromium or Chrome on the PATH; install one, or name it in TABARD_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with run_chromium(path, tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture(scope="session")
def shared_server(chromium, tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("shared") / "data") as served:
        yield served


@pytest.fixture
def served(chromium, tmp_path):
    """A server of the test's own, at its first start."""
    with ServerProcess(tmp_path / "data") as served:
        yield served
        assert "Traceback" not in served.errors.read_text()


@pytest.fixture
def any_server(request):
    """The shared server, unless the test has its own. Keep to new worlds, and leave it running."""
    if "served" in request.fixturenames:
        yield request.getfixturevalue("served")
        return
    served = request.getfixturevalue("shared_server")
    earlier = len(served.errors.read_text())
    yield served
    assert "Traceback" not in served.errors.read_text()[earlier:]


@pytest.fixture
async def visit(chromium, request):
    """A function that opens a link in a browser profile of its own. No page may log an error."""
    tabs = []
    sharp = request.node.get_closest_marker("pixels") or os.environ.get("TABARD_ALBUM")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(chromium, is_local=True)

        async def visit(url, **options):
            defaults = {"viewport": {"width": 1100, "height": 700}, "locale": "en-GB"}
            context = await browser.new_context(**defaults | options)
            tabs.append(BrowserTab(await context.new_page()))
            if not sharp:
                await draw_cheaply(tabs[-1].page)
            await tabs[-1].page.goto(url)
            return tabs[-1]

        yield visit
        await browser.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
async def gm_bot(any_server):
    """A GM's client, in a world with an active 12 x 8 scene where Anne owns Hero."""
    link = any_server.new_world()
    async with Client(link["url"]) as gm:
        gm.link, gm.anne = link, any_server.invite(link, "player", "Anne")
        scene = await gm.command("scene.create", {"name": "Hall", "width": 12, "height": 8})
        await gm.command("scene.activate", scene.result)
        gm.scene = scene.result["id"]
        hero = {"name": "Hero", "x": 2.5, "y": 2.5, "owner": gm.anne["seat"]}
        tokens = [
            {"scene": gm.scene, **token} for token in (hero, {"name": "Orc", "x": 5.5, "y": 5.5})
        ]
        gm.hero, gm.orc = (await gm.command("tokens.create", {"tokens": tokens})).result["ids"]
        yield gm
