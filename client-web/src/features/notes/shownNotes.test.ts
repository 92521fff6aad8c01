import { beforeEach, expect, test } from "vitest";
import type { NoteView } from "../../net/protocol";
import { trackShowings } from "./shownNotes";

const shown = (id: string, minutesAgo: number) =>
  ({ id, shown: Date.now() - minutesAgo * 60_000 }) as NoteView;
const [letter, map, portrait] = [shown("letter", 30), shown("map", 20), shown("portrait", 10)];

beforeEach(() => localStorage.clear());

test("someone who was away gets the last handout, and no earlier one after a reload", () => {
  expect(trackShowings("anne")([letter, map])).toBe(map);
  const reloaded = trackShowings("anne");
  expect(reloaded([letter, map])).toBeUndefined();
  expect(reloaded([letter, map, portrait])).toBe(portrait);
});

test("deleting the last handout does not bring back the one before", () => {
  expect(trackShowings("anne")([letter, map])).toBe(map);
  expect(trackShowings("anne")([letter])).toBeUndefined();
});

test("another seat in the same browser still gets it", () => {
  trackShowings("anne")([map]);
  expect(trackShowings("eloi")([map])).toBe(map);
});

test("what was shown on another evening, or never, stays closed", () => {
  const never = { id: "never", shown: null } as NoteView;
  expect(trackShowings("anne")([shown("old", 13 * 60), never])).toBeUndefined();
});
