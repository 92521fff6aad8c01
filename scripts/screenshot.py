"""Takes the manual's pictures from the demos. Name a demo to take only its own."""

import asyncio
import io
import json
import re
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from tabard_protocol import Client

PICTURES = Path(__file__).parents[1] / "docs/pictures"
TABARD = Path(sys.executable).with_name("tabard")
SETTLE_MS = 5000
"""Milliseconds for pictures to load and the camera to come to rest, with software rendering."""


@dataclass(frozen=True)
class DemoScreenshots:
    """Opens and photographs the pages of one demo, in one language."""

    browser: Browser
    links: list[str]
    language: str

    async def open(self, link: str, width: int, height: int, phone: bool = False) -> Page:
        page = await self.browser.new_page(
            viewport={"width": width, "height": height},
            device_scale_factor=2 if phone else 1.25,
            has_touch=phone,
            is_mobile=phone,
            locale={"en": "en-GB", "fr": "fr-FR"}[self.language],
        )
        await page.goto(link)
        await page.wait_for_timeout(SETTLE_MS)
        return page

    async def take(self, page: Page, name: str, width: int | None = None) -> None:
        """Save the page, or so much of its left side, and close it."""
        await page.wait_for_timeout(SETTLE_MS)
        shot = Image.open(io.BytesIO(await page.screenshot()))
        scale = await page.evaluate("devicePixelRatio")
        kept = shot.crop((0, 0, round(width * scale), shot.height)) if width else shot
        suffix = "" if self.language == "en" else f".{self.language}"
        kept.save(PICTURES / f"{name}{suffix}.webp", quality=80, method=6)
        await page.close()


async def _fight(gm: Client) -> None:
    """Have everyone attack, until the GM is asked for the third round's orders."""
    while True:
        ((id, battle),) = gm.view["encounters"].items()
        asked = next(iter(gm.view["prompts"].values()), None)
        if asked is None:
            await gm.command("encounter.next", {"id": id, "turn": battle["turn"]})
        elif battle["phase"] != "orders":
            await gm.command("prompts.default", {"ids": [asked["id"]]})
        elif battle["round"] == 3 and asked["seat"] is None:
            return
        else:
            await gm.command("prompt.answer", {"id": asked["id"], "values": {"others": "attack"}})


async def _crypt(shots: DemoScreenshots) -> None:
    """Take the crypt as its GM sees it, and as the knight does from the foot of the stairs."""
    links = shots.links
    async with Client(links[0]) as gm, Client(links[1]) as player:
        (crypt,) = (id for id, scene in gm.view["scenes"].items() if scene["vision"])
        shown = await gm.command("scene.activate", {"id": crypt})
        await player.until(lambda: player.seq >= shown.seq)
        (knight,) = (
            id for id, token in player.view["tokens"].items() if token["owner"] == player.seat
        )
        await player.command("token.move", {"id": knight, "x": 5.5, "y": 6.5})
    for link, name in zip(links, ("sight-gm", "sight-player"), strict=False):
        await shots.take(await shots.open(link, 1200, 720), name, width=824)
    if shots.language == "fr":
        await shots.take(await shots.open(links[1], 390, 800, phone=True), "phone")


async def _battle(shots: DemoScreenshots) -> None:
    """Take the GM's view of last week's battle, replayed, then of tonight's third round."""
    page = await shots.open(shots.links[0], 1440, 860)
    await page.keyboard.press("r")
    await page.locator(".landmarks").get_by_role("button", name=re.compile("^Round 3 ·")).click()
    await shots.take(page, "replay")
    if shots.language != "en":
        return
    async with AsyncExitStack() as stack:
        gm, *_ = [await stack.enter_async_context(Client(link)) for link in shots.links]
        await _fight(gm)
        page = await shots.open(shots.links[0], 1440, 860)
        await page.get_by_role("button", name="Zoom to those still fighting").click()
        await page.get_by_role("button", name="Combat", exact=True).click()
        await shots.take(page, "table")


DEMOS = {"battle": _battle, "chapel": _crypt}


async def main(data: str) -> None:
    async def tabard(*args: str) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            TABARD, *args, "--data", data, stdout=asyncio.subprocess.PIPE, env={"LC_ALL": "C.UTF-8"}
        )

    server = await tabard("serve", "--port", "0")
    try:
        assert server.stdout
        await server.stdout.readuntil(b"Ctrl+C")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for demo, language in product(sys.argv[1:] or DEMOS, ("en", "fr")):
                made = await tabard("demo", demo, "--language", language, "--json")
                printed, _ = await made.communicate()
                seats = json.loads(printed)["worlds"][0]["seats"]
                await DEMOS[demo](
                    DemoScreenshots(browser, [seat["url"] for seat in seats], language)
                )
    finally:
        server.kill()
        await server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
