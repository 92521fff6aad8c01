"""Takes the manual's pictures from the demos. Name `battle` or `chapel` to take only its own."""

import asyncio
import io
import json
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, async_playwright

from tabard_protocol import Client

DOCS = Path(__file__).parents[1] / "docs/pictures"
TABARD = Path(sys.executable).with_name("tabard")


async def _fight(gm: Client) -> None:
    """Everyone attacks, until the GM is asked for the third round's orders."""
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


def _save(shot: bytes, name: str) -> None:
    Image.open(io.BytesIO(shot)).save(DOCS / f"{name}.webp", quality=82, method=6)


async def _crypt(browser: Browser, links: list[str]) -> None:
    """As its GM sees it, and as the knight does from the foot of the stairs."""
    async with Client(links[0]) as gm, Client(links[1]) as player:
        (crypt,) = (id for id, scene in gm.view["scenes"].items() if scene["vision"])
        shown = await gm.command("scene.activate", {"id": crypt})
        await player.until(lambda: player.seq >= shown.seq)
        (knight,) = (id for id, one in player.view["tokens"].items() if one["owner"] == player.seat)
        await player.command("token.move", {"id": knight, "x": 5.5, "y": 6.5})
    for link, name in zip(links, ("sight-gm", "sight-player"), strict=False):
        page = await browser.new_page(viewport={"width": 1200, "height": 720}, locale="en-GB")
        await page.goto(link)
        await page.wait_for_timeout(5000)
        _save(await page.screenshot(clip={"x": 0, "y": 0, "width": 824, "height": 720}), name)
        await page.close()


async def _battle(browser: Browser, links: list[str]) -> None:
    """As its GM sees it, in its third round's orders."""
    async with AsyncExitStack() as stack:
        gm, *_ = [await stack.enter_async_context(Client(link)) for link in links]
        await _fight(gm)
        page = await browser.new_page(
            viewport={"width": 1440, "height": 860}, device_scale_factor=1.5, locale="en-GB"
        )
        await page.goto(links[0])
        await page.wait_for_timeout(2000)
        await page.get_by_role("button", name="Zoom to those still fighting").click()
        await page.get_by_role("button", name="Combat", exact=True).click()
        await page.wait_for_timeout(2000)
        _save(await page.screenshot(), "table")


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
            for demo in sys.argv[1:] or DEMOS:
                printed, _ = await (await tabard("demo", demo, "--json")).communicate()
                seats = json.loads(printed)["worlds"][0]["seats"]
                await DEMOS[demo](browser, [seat["url"] for seat in seats])
    finally:
        server.kill()
        await server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
