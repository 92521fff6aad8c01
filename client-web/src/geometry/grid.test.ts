/** Tests of the geometry of square and hex grids. */

import { describe, expect, test } from "vitest";
import distances from "../../../tests/fixtures/distances.json";
import {
  centreOf,
  centresIn,
  footprint,
  HEX_PITCH,
  legLengths,
  snapPoint,
  snapToken,
  stepFrom,
} from "./grid";

const HEXES = ["hex_odd_rows", "hex_even_rows", "hex_odd_columns", "hex_even_columns"];
const scene = (grid, more = {}) => ({ grid, grid_x: 0, grid_y: 0, width: 12, height: 8, ...more });
const at = (x, y) => ({ x, y });
const near = (x, y) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });

test.each(distances)("on $grid, $diagonals, from $from to $to is $cells", (given) => {
  const path = [at(...given.from), at(...given.to), at(...given.from)];
  expect(legLengths(path.slice(0, 2), given)[0]).toBeCloseTo(given.cells, 6);
  expect(legLengths(path.slice(1), given)[0]).toBeCloseTo(given.cells, 6);
});

test("every second diagonal of a path costs double, whichever leg it is in", () => {
  const path = [at(0, 0), at(1, 1), at(2, 0), at(5, 0), at(6, 1)];
  expect(legLengths(path, { grid: "square", diagonals: "alternate" })).toEqual([1, 2, 3, 1]);
});

describe("on squares", () => {
  const squares = scene("square");

  test("a token of odd size stands on a centre, and one of even size on a corner", () => {
    const places = [0.5, 1, 2, 3].map((size) => snapToken(at(4.3, 3.8), size, squares));
    expect(places).toEqual([at(4.5, 3.5), at(4.5, 3.5), at(4, 4), at(4.5, 3.5)]);
  });

  test("a token dropped off the map comes back inside it", () => {
    expect(snapToken(at(-4, 20), 1, squares)).toEqual(at(0.5, 7.5));
    expect(snapToken(at(40, -3), 3, squares)).toEqual(at(10.5, 1.5));
  });

  test("a shifted grid shifts the centres", () => {
    const shifted = scene("square", { grid_x: 0.25, grid_y: 0.5 });
    expect(centreOf(at(3.1, 3.4), shifted)).toEqual(at(2.75, 3));
  });

  test("a point snaps to a corner, the middle of an edge or a centre", () => {
    const points = [at(2.1, 2.9), at(2.4, 3.1), at(2.6, 2.4)];
    const snapped = points.map((point) => snapPoint(point, squares));
    expect(snapped).toEqual([at(2, 3), at(2.5, 3), at(2.5, 2.5)]);
  });

  test("a token of size 2 fills the four cells around its corner", () => {
    const cells = [at(3.5, 3.5), at(4.5, 3.5), at(3.5, 4.5), at(4.5, 4.5)];
    expect(footprint(at(4, 4), 2, squares)).toEqual(cells);
  });
});

test("with no grid nothing snaps, but a token stays on the map", () => {
  expect(snapPoint(at(2.1, 2.9), scene("none"))).toEqual(at(2.1, 2.9));
  expect(snapToken(at(2.1, 9), 1, scene("none"))).toEqual(at(2.1, 8));
});

test("the odd rows of hexes, or the even ones, are half a cell to the right", () => {
  expect(centreOf(at(0.7, 0.6), scene("hex_odd_rows"))).toEqual(near(0.5, 0.577));
  expect(centreOf(at(0.8, 1.4), scene("hex_odd_rows"))).toEqual(near(1, 1.4434));
  expect(centreOf(at(0.8, 0.6), scene("hex_even_rows"))).toEqual(near(1, 0.577));
  expect(centreOf(at(1.4, 0.8), scene("hex_odd_columns"))).toEqual(near(1.4434, 1));
});

describe.each(HEXES)("on %s", (grid) => {
  const hexes = scene(grid, { diagonals: "straight" });

  test.each([4, 4 + HEX_PITCH])("the hex near %f has six neighbours at a cost of 1", (place) => {
    const { x, y } = centreOf(at(place, place), hexes);
    const others = centresIn([at(x - 2, y - 2), at(x + 2, y + 2)], hexes);
    const costs = others.map((other) => legLengths([at(x, y), other], hexes)[0].toFixed(6));
    expect(costs.filter((cost) => Number(cost) < 2).sort()).toEqual([
      "0.000000",
      ...Array(6).fill("1.000000"),
    ]);
  });

  test("tokens of sizes 1, 2 and 3 fill 1, 3 and 7 hexes", () => {
    const filled = (size) => footprint(snapToken(at(5, 4), size, hexes), size, hexes).length;
    expect([1, 2, 3].map(filled)).toEqual([1, 3, 7]);
  });

  test("two presses of an arrow across the rows keep to one line", () => {
    const arrow = grid.endsWith("rows") ? at(0, 1) : at(1, 0);
    const step = (from) => {
      const { x, y } = stepFrom(from, arrow, hexes);
      return at(from.x + x, from.y + y);
    };
    const start = centreOf(at(4, 4), hexes);
    expect(centreOf(step(start), hexes)).toEqual(near(step(start).x, step(start).y));
    expect(step(step(start))).toEqual(near(start.x + 1.732 * arrow.x, start.y + 1.732 * arrow.y));
  });
});
