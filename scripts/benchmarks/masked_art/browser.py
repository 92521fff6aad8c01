"""How soon Chromium draws newly seen ground: the `browser` part of the art benchmark."""

import asyncio
import os
from statistics import median
from typing import Literal, NamedTuple

from playwright.async_api import Browser, Page, async_playwright

from scripts.benchmarks.executables import CHROMIUM, CHROMIUM_FLAGS
from scripts.benchmarks.masked_art.dungeon import (
    LARGE,
    PIXELS_PER_CELL,
    WALK,
    WINDOW,
    Dungeon,
    centre,
    open_dungeon,
)
from tabard_protocol.links import invitation_link

Motion = Literal["reduce", "no-preference"]

_CORES = os.sched_getaffinity(0)
_ZOOM = "(c) => c.toScreen({x: 1, y: 0}).x - c.toScreen({x: 0, y: 0}).x"
_PAUSE_SECONDS = 1.5
"""Seconds between moves, in which the page fetches the picture's overview."""
_TIMING_SCRIPT = """
window.move = { delta: null, tiles: [], frames: [] };
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data, timeStamp }) => {
      if (new TextDecoder().decode(data).includes("explored")) move.delta ??= timeStamp;
    });
  }
};
const decode = createImageBitmap;
window.createImageBitmap = (...args) =>
  decode(...args).finally(() => move.tiles.push(performance.now()));

let drawing = null;
const { clear } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.clear = function (mask) {
  drawing = this;
  clear.call(this, mask);
};
const request = requestAnimationFrame;
window.requestAnimationFrame = (work) => request((time) => {
  const began = performance.now();
  drawing = null;
  work(time);
  const gl = drawing;
  if (!gl) return;
  // Reading a pixel waits until the frame is really drawn.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const camera = JSON.stringify(gl.canvas.toScreen({ x: 1, y: 1 }));
  const frame = { began, camera, whole: gl.canvas.hasGround() };
  // The next task runs once the page has handed the frame to the compositor.
  scheduler.postTask(() => move.frames.push({ ...frame, ended: performance.now() }), {
    priority: "user-blocking",
  });
});
"""
_TIMES = """() => {
  const { delta, tiles, frames } = move;
  const { camera } = frames.at(-1);
  const shows = (frame) => frame.began > delta && frame.whole && frame.camera === camera;
  const { began, ended } = frames[frames.findLastIndex((frame) => !shows(frame)) + 1];
  const decoded = tiles.filter((time) => time > delta && time < began);
  return [decoded.length, Math.max(delta, ...decoded) - delta, ended - began, ended - delta];
}"""
"""Times the first frame that has all its tiles, seen from where the camera comes to rest."""


class MoveTiming(NamedTuple):
    """What one move cost the page: the number of new tiles, then times in milliseconds."""

    tiles: int
    decoded: float
    frame: float
    drawn: float


async def _wait_for_picture(page: Page) -> None:
    await asyncio.sleep(_PAUSE_SECONDS)
    await page.wait_for_function("document.querySelector('canvas').pictured()", polling=200)


async def _open(chromium: Browser, dungeon: Dungeon, motion: Motion) -> Page:
    """Open the player's page, and zoom in until it needs the finest tiles."""
    page = await chromium.new_page(
        viewport={"width": WINDOW[0], "height": WINDOW[1]}, reduced_motion=motion, bypass_csp=True
    )
    await page.add_init_script(_TIMING_SCRIPT)
    await page.goto(invitation_link(dungeon.server.url, dungeon.tokens["player"]))
    await page.wait_for_function("document.querySelector('canvas')?.drawn?.().length")
    canvas = page.locator("canvas")
    at = await canvas.evaluate("(c, at) => c.toScreen(at)", centre(WALK[0]))
    await page.mouse.move(at["x"], at["y"])
    while await canvas.evaluate(_ZOOM) < 0.8 * PIXELS_PER_CELL:
        await page.mouse.wheel(0, -150)
    while dungeon.server.process.children():  # noqa: ASYNC110 (the cutter is a process)
        await asyncio.sleep(0.1)
    await _wait_for_picture(page)
    return page


async def _enter(page: Page, dungeon: Dungeon, room: tuple[int, int]) -> MoveTiming:
    await page.evaluate("move = { delta: null, tiles: [], frames: [] }")
    await dungeon.enter(room)
    await _wait_for_picture(page)
    move = MoveTiming(*await page.evaluate(_TIMES))
    if not move.tiles:
        raise RuntimeError(f"The move to {room} showed no new ground")
    return move


async def _darken(dungeon: Dungeon) -> None:
    """Put the scene in full darkness, and give the hero a torch."""
    scene = dungeon.gm.view["tokens"][dungeon.hero]["scene"]
    await dungeon.gm.command(
        "token.update", {"id": dungeon.hero, "light_bright": 4, "light_dim": 8}
    )
    await dungeon.gm.command("scene.update", {"id": scene, "darkness": 1})


async def measure_browser() -> None:
    print("Scene, motion; medians: tiles, decoded (ms), frame (ms), drawn (ms); slowest (ms)")
    os.sched_setaffinity(0, _CORES)
    cases: list[tuple[str, Motion]] = [
        ("lit", "no-preference"),
        ("lit", "reduce"),
        ("dark", "no-preference"),
    ]
    async with async_playwright() as playwright:
        # Only the map then goes through the software graphics card, and not the whole page.
        flags = [*CHROMIUM_FLAGS, "--disable-gpu"]
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        for light, motion in cases:
            async with open_dungeon(LARGE) as dungeon:
                if light == "dark":
                    await _darken(dungeon)
                page = await _open(chromium, dungeon, motion)
                moves = [await _enter(page, dungeon, room) for room in WALK[1:]]
                figures = *map(median, zip(*moves, strict=True)), max(move.drawn for move in moves)
                print(light, motion, *(f"{n:.0f}" for n in figures))
                await page.close()
        await chromium.close()
