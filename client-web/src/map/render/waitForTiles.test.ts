/** Tests of how frames wait for masked tiles. */

import { type Signal, signal } from "@preact/signals";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { awaitsTiles } from "../picture/maskedTileCache";
import { awaitsIndex } from "../picture/maskedTileIndex";
import { FrameLoop } from "./frameLoop";
import { waitForTiles, yieldToFetches } from "./waitForTiles";

vi.mock("../picture/maskedTileIndex", () => ({ awaitsIndex: signal(false) }));
vi.mock("../picture/maskedTileCache", () => ({ awaitsTiles: signal(false) }));

const MAX_WAIT_MS = 200;
const [index, tiles] = [awaitsIndex, awaitsTiles] as [Signal<boolean>, Signal<boolean>];
const FRAME_MS = 16;

beforeEach(() => {
  vi.useFakeTimers();
  index.value = tiles.value = false;
});
afterEach(() => void vi.restoreAllMocks().useRealTimers());

function setUp() {
  const [draw, paint] = [vi.fn(() => false), vi.fn()];
  const frames = new FrameLoop(draw);
  onTestFinished(waitForTiles(frames, paint));
  async function drawnAfter(ms: number) {
    await vi.advanceTimersByTimeAsync(ms);
    return draw.mock.calls.length;
  }
  function move() {
    frames.redraw();
    index.value = true;
  }
  return { frames, paint, drawnAfter, move };
}

test("a move is drawn once, with its tiles, and the fog is painted while they come", async () => {
  const { paint, drawnAfter, move } = setUp();
  move();
  expect([await drawnAfter(40), paint.mock.calls.length]).toEqual([0, 0]);
  // The index is told of before its fetches start.
  index.value = false;
  tiles.value = true;
  expect([await drawnAfter(60), paint.mock.calls.length > 0]).toEqual([0, true]);
  tiles.value = false;
  expect(await drawnAfter(FRAME_MS)).toBe(1);
});

test("a move that needs no tile is drawn as soon as the index says so", async () => {
  const { drawnAfter, move } = setUp();
  move();
  await drawnAfter(20);
  index.value = false;
  expect(await drawnAfter(FRAME_MS)).toBe(1);
});

test("late art is waited for once, however many moves follow, and the next walk waits again", async () => {
  const { drawnAfter, move } = setUp();
  move();
  expect(await drawnAfter(MAX_WAIT_MS + FRAME_MS)).toBe(1);
  tiles.value = true;
  index.value = false;
  await drawnAfter(0);
  move();
  expect(await drawnAfter(FRAME_MS)).toBe(2);
  index.value = tiles.value = false;
  await drawnAfter(0);
  move();
  expect(await drawnAfter(100)).toBe(2);
});

test("the tiles of a pan hold nothing back", async () => {
  const { frames, drawnAfter } = setUp();
  tiles.value = true;
  frames.redraw();
  expect(await drawnAfter(FRAME_MS)).toBe(1);
});

test.each([
  ["pointerdown", 1, 1],
  ["pointermove", 1, 1],
  ["pointermove", 0, 0],
  ["wheel", 0, 1],
  ["keydown", 0, 1],
])("%s with %i buttons down lets %i frame through", async (type, buttons, drawn) => {
  const { drawnAfter, move } = setUp();
  move();
  await drawnAfter(20);
  dispatchEvent(Object.assign(new Event(type), { buttons }));
  expect(await drawnAfter(FRAME_MS)).toBe(drawn);
});

test("there is a gap between frames only while art is on its way", async () => {
  const frames = new FrameLoop(() => false);
  const asked = vi.spyOn(globalThis, "requestAnimationFrame");

  async function askedAfter(ms: number) {
    await vi.advanceTimersByTimeAsync(ms);
    return asked.mock.calls.length;
  }
  yieldToFetches(frames);
  frames.redraw();
  expect(await askedAfter(FRAME_MS)).toBe(1);
  tiles.value = true;
  yieldToFetches(frames);
  frames.redraw();
  expect([await askedAfter(5), await askedAfter(FRAME_MS)]).toEqual([1, 2]);
});
