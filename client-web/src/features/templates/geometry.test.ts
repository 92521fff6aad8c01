/** Tests the outlines and cells of templates on each kind of grid. */

import { expect, test } from "vitest";
import { centresOf, encloses, reachOf, type TemplateGeometry } from "./geometry";

const figure = (fields: Partial<TemplateGeometry>): TemplateGeometry => ({
  shape: "circle",
  x: 0,
  y: 0,
  facing: 0,
  length: 4,
  width: 1,
  spread: 60,
  ...fields,
});

test.each([
  ["straight", 4 / Math.SQRT2],
  ["equal", 4],
  ["alternate", 3],
  ["double", 2],
] as const)("a diagonal line of 4 cells follows the rule %s", (diagonals, cells) => {
  const reach = reachOf(figure({ shape: "line", facing: 45 }), { grid: "square", diagonals });
  expect(reach / Math.SQRT2).toBeCloseTo(cells);
});

test("a circle on hexes is outlined as a hexagon", () => {
  const hexes = { grid: "hex_odd_rows", diagonals: "straight" } as const;
  const inside = (x: number, y: number) => encloses(figure({}), { x, y }, hexes);
  expect([inside(3.9, 0), inside(0, 3.4), inside(0, 3.6)]).toEqual([true, true, false]);
});

test("a run of cells goes right, or down columns of hexes", () => {
  expect(centresOf([[1, 2, 2]], { grid: "square" })[1]).toEqual({ x: 2, y: 2 });
  expect(centresOf([[1, 2, 2]], { grid: "hex_odd_columns" })[1]).toEqual({ x: 1, y: 3 });
});
