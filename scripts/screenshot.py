"""Takes the README's picture: the demo as its GM sees it, while bots play the heroes."""

import asyncio
import io
import re
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from tabard_protocol import Client

PICTURE = Path(__file__).parents[1] / "docs/table.webp"
LINES = [
    ("Brann", "/ic Something is moving behind that door."),
    ("Maëlle", "/r 4d6[fire] + 3 # Burning hands"),
    ("Odon", "/me raises his lantern and prays for [[1d8+2]] hit points."),
    ("Brann", "/w gm I slip round by the broken wall."),
    ("Ysolde", "/r 1d10 + 1d4[blessing] + 4 # Longsword"),
]


async def _open(browser: Browser, link: str) -> Page:
    page = await browser.new_page(
        viewport={"width": 1440, "height": 860}, device_scale_factor=1.5, locale="en-GB"
    )
    await page.goto(link)
    return page


async def _take(browser: Browser, host_link: str) -> bytes:
    gm = await _open(browser, host_link)
    await gm.get_by_role("button", name="Invite").click()
    links = {}
    for name in dict(LINES):
        seat = gm.locator(".seats > li", has_text=name)
        await seat.get_by_role("button", name="Copy link").click()
        links[name] = await gm.get_by_role("textbox", name=name).input_value()
    await gm.keyboard.press("Escape")

    async with AsyncExitStack() as stack:
        heroes = {name: await stack.enter_async_context(Client(url)) for name, url in links.items()}
        for name, text in LINES:
            await heroes[name].command("chat.send", {"text": text})
        await gm.mouse.move(700, 440)
        await gm.mouse.wheel(0, -200)
        await gm.mouse.wheel(0, -75)

        player = await _open(browser, links["Maëlle"])
        await player.wait_for_timeout(3000)
        await player.mouse.move(700, 560)
        await gm.wait_for_timeout(2000)
        return await gm.screenshot()


async def main(data: str) -> None:
    server = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("tabard"), "serve", "--port", "0", "--data", data),
        stdout=asyncio.subprocess.PIPE,
        env={"LC_ALL": "C.UTF-8"},
    )
    try:
        assert server.stdout
        printed = await server.stdout.readuntil(b"Ctrl+C")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            shot = await _take(browser, re.findall(r"http\S+", printed.decode())[0])
    finally:
        server.kill()
        await server.wait()
    Image.open(io.BytesIO(shot)).save(PICTURE, quality=82, method=6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
