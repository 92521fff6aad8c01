/** Tests where the names of neighbouring tokens are placed. */

import { Rectangle } from "pixi.js";
import { expect, test } from "vitest";
import { placeCaptions } from "./captionLayout";

/** Draws where the names of tokens go, in cells of 100. `*` is the token under the pointer. */
function named(rows: string[], width: number): string[] {
  const cells = rows
    .flatMap((row, y) => [...row].map((mark, x) => ({ mark, x: 100 * x + 50, y: 100 * y + 50 })))
    .filter(({ mark }) => mark !== ".")
    .sort((a, b) => Number(b.mark === "*") - Number(a.mark === "*"));
  const captions = cells.map(({ mark, x, y }) => ({
    places: [y + 49, y - 90].map((top) => new Rectangle(x - width / 2, top, width, 30)),
    forced: mark === "*",
  }));
  const tokens = cells.map(({ x, y }) => new Rectangle(x - 40, y - 40, 80, 80));
  const drawn = rows.map((row) => [...row]);
  for (const [index, place] of placeCaptions(captions, tokens).entries()) {
    const { x = 0, y = 0 } = cells[index] ?? {};
    drawn[(y - 50) / 100]?.splice((x - 50) / 100, 1, !place ? "-" : place.y > y ? "v" : "^");
  }
  return drawn.map((row) => row.join(""));
}

test("neighbours whose names would overlap have one below and one above", () => {
  expect(named(["oo.o"], 150)).toEqual(["v^.v"]);
});

test("in a melee, only those on its edge are named, away from it", () => {
  expect(named(["ooo", "ooo", "ooo"], 90)).toEqual(["^^^", "---", "vvv"]);
});

test("the token under the pointer is always named, and other names make way", () => {
  expect(named(["o", "*", "o"], 90)).toEqual(["^", "v", "v"]);
  expect(named(["o*o"], 250)).toEqual(["^v-"]);
});
