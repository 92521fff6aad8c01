import "./PreparationNotice";
import { batch } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { running, scrubbing, showing } from "../replay/playback";
import { position, setSought } from "../replay/position";

vi.mock("./landmarks", () => ({ marks: { value: { prepared: [[3, 20]] } } }));
vi.mock("../replay/playback", async () => {
  const { signal } = await import("@preact/signals");
  const { setSought: seek } = await import("../replay/position");
  return { running: signal(false), scrubbing: signal(false), showing: signal(false), seek };
});
vi.mock("../undo/undoAndRewind", () => ({}));
vi.mock("./WithholdingNotice", () => ({}));

function reach(seq: number): number {
  setSought(seq);
  return position.value;
}

beforeEach(() =>
  batch(() => {
    running.value = showing.value = true;
    scrubbing.value = false;
  }),
);

test("a replay that plays for the table goes straight to a preparation's result", () => {
  expect([2, 3, 19, 20, 21].map(reach)).toEqual([2, 20, 20, 20, 21]);
});

test.each([
  ["plays it alone", showing, false],
  ["steps through it", running, false],
  ["holds the scrubber", scrubbing, true],
])("a GM who %s stays in the preparation", (_, state, value) => {
  state.value = value;
  expect(reach(5)).toBe(5);
});
