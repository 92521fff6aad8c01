"""Takes the README's picture: the mass battle as its GM sees it, in its third round's orders."""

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

PICTURE = Path(__file__).parents[1] / "docs/table.webp"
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


async def _take(browser: Browser, links: list[str]) -> bytes:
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
        return await page.screenshot()


async def main(data: str) -> None:
    async def tabard(*args: str) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            TABARD, *args, "--data", data, stdout=asyncio.subprocess.PIPE, env={"LC_ALL": "C.UTF-8"}
        )

    server = await tabard("serve", "--port", "0")
    try:
        assert server.stdout
        await server.stdout.readuntil(b"Ctrl+C")
        printed, _ = await (await tabard("demo", "battle", "--json")).communicate()
        links = [seat["url"] for seat in json.loads(printed)["worlds"][0]["seats"]]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            shot = await _take(browser, links)
    finally:
        server.kill()
        await server.wait()
    Image.open(io.BytesIO(shot)).save(PICTURE, quality=82, method=6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
