"""A person's browser, driven as they would: by what is on the screen."""

import asyncio
import base64
import time
from pathlib import Path

from playwright.async_api import expect

AXE_SCRIPT = Path(__file__).parents[3] / "client-web/node_modules/axe-core/axe.min.js"
BROWSER_TIMEOUT_SECONDS = 30
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=BROWSER_TIMEOUT_SECONDS * 1000)


class BrowserTab:
    """One Playwright page, with Tabard's controls and map. It collects the page's errors."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(BROWSER_TIMEOUT_SECONDS * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)

    def _logged(self, message):
        # Chromium itself reports failed requests, which several tests cause on purpose.
        network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not network:
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def log(self):
        return self.page.get_by_role("log")

    @property
    def toasts(self):
        return self.page.locator(".toasts")

    @property
    def scrubber(self):
        return self.page.locator(".timeline").get_by_role("slider")

    async def choose(self, menu, item):
        await self.button(menu).click()
        await self.page.get_by_role("menuitem", name=item, exact=True).click()

    async def seek(self, seq):
        await self.scrubber.fill(str(seq))

    async def say(self, text):
        await self.field("Message").fill(text)
        await self.field("Message").press("Enter")

    async def drawn(self):
        """List each token on the canvas, as its name and its place in cells."""
        tokens = await self.page.evaluate("document.querySelector('canvas')?.drawn?.() ?? null")
        return tokens and sorted((p["name"], round(p["x"], 2), round(p["y"], 2)) for p in tokens)

    async def until(self, condition):
        """Wait for `condition(drawn tokens)`."""
        for _ in range(BROWSER_TIMEOUT_SECONDS * 20):
            drawn = await self.drawn()
            if drawn is not None and condition(drawn):
                return drawn
            await asyncio.sleep(0.05)
        raise AssertionError(f"The map shows {drawn}")

    async def shows(self, *tokens):
        await self.until(lambda drawn: drawn == sorted(tokens))

    async def pixel(self, x, y):
        await self.until(lambda _: True)
        at = await self.page.locator("canvas").evaluate(
            "(c, at) => c.toScreen(at)", {"x": x, "y": y}
        )
        return at["x"], at["y"]

    async def click(self, x, y, **options):
        await self.page.mouse.click(*await self.pixel(x, y), **options)

    async def start_drag(self, start, end):
        """Press at one cell and move to another, still holding the button."""
        start, end = await self.pixel(*start), await self.pixel(*end)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)

    async def drag(self, start, end):
        await self.start_drag(start, end)
        await self.page.mouse.up()

    async def tap(self, x, y, delay=0):
        """Tap a cell briefly. The page learns that the finger has left `delay` seconds later."""
        await self._touch([await self.pixel(x, y)], delay)

    async def swipe(self, start, end):
        """Drag with a finger."""
        (x, y), (u, v) = await self.pixel(*start), await self.pixel(*end)
        await self._touch([(x, y), ((x + u) / 2, (y + v) / 2), (u, v)])

    async def _touch(self, pixels, delay=0):
        """Put a finger on the first pixel, move it through the others, and lift it."""
        session, now = await self.page.context.new_cdp_session(self.page), time.time()

        async def send(kind, points, after=0):
            await asyncio.sleep(after)
            touch = {"type": kind, "touchPoints": points, "timestamp": now}
            await session.send("Input.dispatchTouchEvent", touch)

        first, *others = ([{"x": x, "y": y}] for x, y in pixels)
        moves = (send("touchMove", points) for points in others)
        # All at once: on a busy machine, a wait after the first would make it a long press.
        await asyncio.gather(send("touchStart", first), *moves, send("touchEnd", [], delay))
        await session.detach()

    async def wait_until_uncovered(self, x, y):
        """Wait for a cell to be on the screen, with no panel over it."""
        await self.page.wait_for_function(
            """(cell) => {
                const canvas = document.querySelector("canvas");
                const at = canvas?.toScreen?.(cell);
                return at && document.elementFromPoint(at.x, at.y) === canvas;
            }""",
            arg={"x": x, "y": y},
        )

    async def drop(self, name, content, at=(500, 300)):
        await self.page.evaluate(
            """([name, encoded, [clientX, clientY]]) => {
                const dataTransfer = new DataTransfer();
                const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name));
                const init = { dataTransfer, clientX, clientY, bubbles: true, cancelable: true };
                const target = document.elementFromPoint(clientX, clientY);
                target.dispatchEvent(new DragEvent("dragover", init));
                target.dispatchEvent(new DragEvent("drop", init));
            }""",
            [name, base64.b64encode(content).decode(), at],
        )

    async def accessibility_violations(self):
        await self.page.evaluate(AXE_SCRIPT.read_text())
        report = await self.page.evaluate("axe.run({preload: false})")
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in report["violations"]]
