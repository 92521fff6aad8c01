import "./PreparationNotice";
import { batch } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { replayRunning, scrubbing, showingToTable } from "../replay/playback";
import { replayPosition, setSoughtSeq } from "../replay/position";

vi.mock("./landmarks", () => ({ timelineMarks: { value: { prepared: [[3, 20]] } } }));
vi.mock("../replay/playback", async () => {
  const { signal } = await import("@preact/signals");
  const { setSoughtSeq: seek } = await import("../replay/position");
  return {
    replayRunning: signal(false),
    scrubbing: signal(false),
    showingToTable: signal(false),
    seek,
  };
});
vi.mock("../undo/undoAndRewind", () => ({}));
vi.mock("./WithholdingNotice", () => ({}));

function reach(seq: number): number {
  setSoughtSeq(seq);
  return replayPosition.value;
}

beforeEach(() =>
  batch(() => {
    replayRunning.value = showingToTable.value = true;
    scrubbing.value = false;
  }),
);

test("a replay that plays for the table goes straight to a preparation's result", () => {
  expect([2, 3, 19, 20, 21].map(reach)).toEqual([2, 20, 20, 20, 21]);
});

test.each([
  ["plays it alone", showingToTable, false],
  ["steps through it", replayRunning, false],
  ["holds the scrubber", scrubbing, true],
])("a GM who %s stays in the preparation", (_, state, value) => {
  state.value = value;
  expect(reach(5)).toBe(5);
});
