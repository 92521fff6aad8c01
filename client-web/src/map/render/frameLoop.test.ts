/** Tests of when the map's frames are drawn. */

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FrameLoop } from "./frameLoop";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("many changes make one frame, and then the loop rests", () => {
  const draw = vi.fn(() => false);
  const frames = new FrameLoop(draw);
  for (let change = 0; change < 3; change++) frames.redraw();
  expect(frames.idle).toBe(false);
  vi.runAllTimers();
  expect([draw.mock.calls.length, frames.idle]).toEqual([1, true]);
});

test("motion keeps up with the clock, however long a frame takes to draw", () => {
  let [moved, lastBegan] = [0, 0];
  const start = performance.now();
  new FrameLoop((elapsed) => {
    moved += elapsed;
    lastBegan = performance.now();
    vi.advanceTimersByTime(100);
    return moved < 300;
  }).redraw();
  vi.runAllTimers();
  expect(moved).toBeGreaterThanOrEqual(300);
  expect(moved).toBe(lastBegan - start);
});

test("a frame that was already asked for waits until every hold has ended", () => {
  const draw = vi.fn(() => false);
  const frames = new FrameLoop(draw);
  frames.redraw();
  const release = frames.hold(1000);
  frames.hold(100);
  release();
  release();
  vi.advanceTimersByTime(99);
  expect([draw.mock.calls.length, frames.idle]).toEqual([0, false]);
  vi.runAllTimers();
  expect(draw).toHaveBeenCalledOnce();
});
