"""Whether a drag costs more in a crowd: `python -m scripts.benchmarks.dragging`.

A GM drags a token in Chromium, on two scenes that differ only in how many tokens they hold. All are
in the window, with a name and a bar. The scenes are bare, since a picture or lights would add the
same cost to both and so flatter the ratio; and they take turns, so that both meet the same noise.
Needs Chromium on the PATH, or named in TABARD_CHROMIUM.
"""

import asyncio
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from playwright.async_api import CDPSession, Page, async_playwright

from scripts.benchmarks.programs import CHROMIUM, CHROMIUM_FLAGS, TABARD
from tabard_protocol import Client
from tabard_protocol.messages import MAX_TOKENS

CROWDS = 50, 1000
COLUMNS, ROWS = 40, 25
ROUNDS, FRAMES = 3, 24

_CLOCKED = """
window.spent = 0;
const request = requestAnimationFrame;
window.nextFrame = () => new Promise(request);
// Reading a pixel waits until the frame is really drawn.
window.finish = (canvas) => {
  const gl = canvas.getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
};
window.requestAnimationFrame = (work) => request((time) => {
  const start = performance.now();
  work(time);
  spent += performance.now() - start;
});
"""
"""Adds up the time that the page's scripts take to draw."""

_SETTLE = """async (canvas) => {
  for (let ticks = 0; ticks < 3; ticks++) await nextFrame();
  finish(canvas);
}"""

_DRAG = """async (canvas, [x, y, frames]) => {
  const found = [];
  for (let step = 1; step <= frames; step++) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    const at = { clientX: x + 8 * step, clientY: y + 5 * step };
    canvas.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, buttons: 1 }));
    await null;  // The page's elements follow in a microtask.
    spent = performance.now() - start;
    await nextFrame();
    const drawn = performance.now();
    finish(canvas);
    found.push([spent, spent + performance.now() - drawn]);
  }
  return found;
}"""


class Drag(NamedTuple):
    """In milliseconds."""

    scripts: list[float]
    wholes: list[float]
    processor: float
    """Of all the browser's processes, for each frame. Other programs barely disturb it."""


async def _processor_time(browser: CDPSession) -> float:
    processes = (await browser.send("SystemInfo.getProcessInfo"))["processInfo"]
    return 1000 * sum(float(process["cpuTime"]) for process in processes)


async def _furnish(gm: Client, crowd: int) -> str:
    field = {"name": "Field", "width": COLUMNS, "height": ROWS}
    scene: str = (await gm.command("scene.create", field)).result["id"]
    cells = range(0, COLUMNS * ROWS, COLUMNS * ROWS // crowd)
    tokens = [
        {
            "scene": scene,
            "name": f"Orc {number}",
            "x": cell % COLUMNS + 0.5,
            "y": cell // COLUMNS + 0.5,
            "bars": [{"label": "HP", "value": 1 + number % 9, "max": 9}],
        }
        for number, cell in enumerate(cells)
    ]
    for first in range(0, crowd, MAX_TOKENS):
        await gm.command("tokens.create", {"tokens": tokens[first : first + MAX_TOKENS]})
    return scene


async def _drag(page: Page, browser: CDPSession, crowd: int) -> Drag:
    """From the press on, so that lifting the token counts. Escape then puts it back."""
    canvas = page.locator("canvas")
    home = "c.drawn().some((one) => one.name === 'Orc 0' && one.x === 0.5 && one.y === 0.5)"
    await page.wait_for_function(
        f"() => (c => c?.drawn?.().length === {crowd} && {home})(document.querySelector('canvas'))"
    )
    at = await canvas.evaluate("(canvas) => canvas.toScreen({x: 0.5, y: 0.5})")
    await page.mouse.move(at["x"], at["y"])
    await canvas.evaluate(_SETTLE)
    # The page takes a press that lasts for a ping, so the drag must begin with it.
    await canvas.evaluate(
        f"""(canvas, args) => canvas.addEventListener("pointerdown", () => {{
          window.dragged = ({_DRAG})(canvas, args);
        }}, {{ once: true }})""",
        [at["x"], at["y"], FRAMES],
    )
    before = await _processor_time(browser)
    await page.mouse.down()
    frames: list[tuple[float, float]] = await page.evaluate("dragged")
    processor = (await _processor_time(browser) - before) / FRAMES
    if await canvas.evaluate(f"(c) => {home}"):
        sys.exit("The token did not follow the pointer.")
    await page.keyboard.press("Escape")
    await page.mouse.up()
    return Drag([one[0] for one in frames], [one[1] for one in frames], processor)


async def _measure(link: str) -> dict[int, list[Drag]]:
    drags = defaultdict(list)
    async with Client(link) as gm, async_playwright() as playwright:
        scenes = {crowd: await _furnish(gm, crowd) for crowd in CROWDS}
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        page = await browser.new_page(viewport={"width": 1440, "height": 860}, locale="en-GB")
        page.set_default_timeout(120_000)
        await page.add_init_script(_CLOCKED)
        await page.goto(link)
        session = await browser.new_browser_cdp_session()
        for _ in range(ROUNDS):
            for crowd, scene in scenes.items():
                await gm.command("scene.activate", {"id": scene})
                drags[crowd].append(await _drag(page, session, crowd))
    return drags


async def main(data: str) -> None:
    async def tabard(*args: str) -> asyncio.subprocess.Process:
        command = TABARD, *args, "--data", data
        return await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)

    server = await tabard("serve", "--port", "0", "--host", "127.0.0.1")
    try:
        assert server.stdout
        await server.stdout.readuntil(b"Ctrl+C")
        await (await tabard("new", "Crowds")).communicate()
        invited, _ = await (
            await tabard("invite", "Crowds", "--role", "gm", "--json")
        ).communicate()
        drags = await _measure(json.loads(invited)["url"])
    finally:
        server.kill()
        await server.wait()

    def compare(what: str, figure: Callable[[Drag], float]) -> None:
        few, many = (median(map(figure, drags[crowd])) for crowd in CROWDS)
        print(f"{what + ', ms':<44}{few:>9.2f}{many:>9.2f}{many / few:>9.2f}")

    print(f"{'Tokens':<44}{CROWDS[0]:>9}{CROWDS[1]:>9}{'Ratio':>9}")
    compare("Script, median frame", lambda drag: median(drag.scripts))
    compare("Whole frame, median", lambda drag: median(drag.wholes))
    compare("Browser's processor time, mean frame", lambda drag: drag.processor)
    compare("Script, slowest frame", lambda drag: max(drag.scripts))
    compare("Whole frame, slowest", lambda drag: max(drag.wholes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
