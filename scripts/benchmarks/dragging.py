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

from scripts.benchmarks.executables import CHROMIUM, CHROMIUM_FLAGS, TABARD
from tabard_protocol import Client
from tabard_protocol.messages import MAX_TOKENS

TOKEN_COUNTS = 50, 1000
COLUMNS, ROWS = 40, 25
ROUNDS, FRAMES = 3, 24

_TIMING_SCRIPT = """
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


class DragTiming(NamedTuple):
    """What each frame of one drag cost, in milliseconds."""

    scripts: list[float]
    whole_frames: list[float]
    processor: float
    """The processor time of the whole browser for a frame. Other programs barely disturb it."""


async def _processor_time(browser: CDPSession) -> float:
    processes = (await browser.send("SystemInfo.getProcessInfo"))["processInfo"]
    return 1000 * sum(float(process["cpuTime"]) for process in processes)


async def _create_scene(gm: Client, count: int) -> str:
    field = {"name": "Field", "width": COLUMNS, "height": ROWS}
    scene: str = (await gm.command("scene.create", field)).result["id"]
    cells = range(0, COLUMNS * ROWS, COLUMNS * ROWS // count)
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
    for first in range(0, count, MAX_TOKENS):
        await gm.command("tokens.create", {"tokens": tokens[first : first + MAX_TOKENS]})
    return scene


async def _drag(page: Page, browser: CDPSession, count: int) -> DragTiming:
    """Time a drag from the press on, so that lifting the token counts, then put it back."""
    canvas = page.locator("canvas")
    home = "c.drawn().some(({name, x, y}) => name === 'Orc 0' && x === 0.5 && y === 0.5)"
    await page.wait_for_function(
        f"() => (c => c?.drawn?.().length === {count} && {home})(document.querySelector('canvas'))"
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
    return DragTiming([frame[0] for frame in frames], [frame[1] for frame in frames], processor)


async def _measure(link: str) -> dict[int, list[DragTiming]]:
    drags = defaultdict(list)
    async with Client(link) as gm, async_playwright() as playwright:
        scenes = {count: await _create_scene(gm, count) for count in TOKEN_COUNTS}
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        page = await browser.new_page(viewport={"width": 1440, "height": 860}, locale="en-GB")
        page.set_default_timeout(120_000)
        await page.add_init_script(_TIMING_SCRIPT)
        await page.goto(link)
        session = await browser.new_browser_cdp_session()
        for _ in range(ROUNDS):
            for count, scene in scenes.items():
                await gm.command("scene.activate", {"id": scene})
                drags[count].append(await _drag(page, session, count))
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

    def compare(what: str, figure: Callable[[DragTiming], float]) -> None:
        few, many = (median(map(figure, drags[count])) for count in TOKEN_COUNTS)
        print(f"{what + ', ms':<44}{few:>9.2f}{many:>9.2f}{many / few:>9.2f}")

    print(f"{'Tokens':<44}{TOKEN_COUNTS[0]:>9}{TOKEN_COUNTS[1]:>9}{'Ratio':>9}")
    compare("Script, median frame", lambda drag: median(drag.scripts))
    compare("Whole frame, median", lambda drag: median(drag.whole_frames))
    compare("Browser's processor time, mean frame", lambda drag: drag.processor)
    compare("Script, slowest frame", lambda drag: max(drag.scripts))
    compare("Whole frame, slowest", lambda drag: max(drag.whole_frames))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
