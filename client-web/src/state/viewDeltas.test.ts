/** Tests of how snapshots and deltas build a view. */

import { expect, test } from "vitest";
import deltas from "../../../tests/fixtures/deltas.json";
import { applyOps, EMPTY_VIEW, viewFromSnapshot } from "./viewDeltas";

const known = { ...EMPTY_VIEW, tokens: { a: { x: 1 }, b: { x: 2 } }, walls: { w: { x1: 0 } } };

test.each(deltas)("$name, and the earlier view stays as it was", ({ before, ops, after }) => {
  const copy = structuredClone(before);
  expect(applyOps(before, ops)).toEqual(after);
  expect(before).toEqual(copy);
});

test("what a delta does not touch is shared, so that it is not drawn again", () => {
  const next = applyOps(known, [["patch", "tokens", "a", { x: 5 }]]);
  expect(next.tokens.a).toEqual({ x: 5 });
  expect(next.tokens.b).toBe(known.tokens.b);
  expect(next.walls).toBe(known.walls);
});

test("a snapshot shares the records and collections that it leaves as they were", () => {
  const next = viewFromSnapshot(
    { tokens: { a: { x: 9 }, b: { x: 2 } }, walls: { w: { x1: 0 } } },
    known,
  );
  expect(next.tokens.a).toEqual({ x: 9 });
  expect(next.tokens.b).toBe(known.tokens.b);
  expect(next.walls).toBe(known.walls);
});

test("a snapshot removes what it does not hold", () => {
  expect(viewFromSnapshot({ tokens: { b: { x: 2 } } }, known)).toEqual({
    ...EMPTY_VIEW,
    tokens: { b: { x: 2 } },
  });
});

test("a snapshot's unknown collections are ignored", () => {
  expect(viewFromSnapshot({ comets: { c: {} } })).toEqual(EMPTY_VIEW);
});
