/** Computes a template's outline, to draw it and drag it. The server decides what it covers. */

import { asRows, legLengths } from "../../geometry/grid";
import { degrees, minus, plus, polygonContains, rotated } from "../../geometry/points";
import type { Point, SceneView, TemplateView } from "../../net/protocol";

export type TemplateGeometry = Pick<
  TemplateView,
  "shape" | "x" | "y" | "facing" | "length" | "width" | "spread"
>;
type GridRules = Pick<SceneView, "grid" | "diagonals">;

/** The angle between points of an arc. Hexagons, squares and diamonds have corners at multiples. */
const STEP_DEGREES = 2.5;

/** Returns the direction from one point to another, in degrees clockwise from up. */
export const bearing = (from: Point, to: Point) =>
  (degrees(Math.atan2(to.x - from.x, from.y - to.y)) + 360) % 360;

/** Returns the point that far ahead of a figure's origin, and that far to its right. */
export const pointOf = (figure: TemplateGeometry, ahead: number, right = 0) =>
  plus(figure, rotated({ x: right, y: -ahead }, figure.facing));

/** Returns how far ahead of a figure, and to its right, a point lies: the reverse of `pointOf`. */
export function relative(figure: TemplateGeometry, at: Point) {
  const { x, y } = rotated(minus(at, figure), -figure.facing);
  return { ahead: -y, right: x };
}

/**
 * Returns a figure's straight-line length along its facing. A rectangle ignores the grid's rule.
 */
export function reachOf(figure: TemplateGeometry, scene: GridRules): number {
  const { shape, length } = figure;
  if (shape === "rectangle") return length;
  const step = minus(pointOf(figure, 1), figure);
  if (scene.grid !== "square" || scene.diagonals !== "alternate")
    return length / (legLengths([{ x: 0, y: 0 }, step], scene)[0] ?? 1);
  const sides = [Math.abs(step.x), Math.abs(step.y)];
  const [long, short] = [Math.max(...sides), Math.min(...sides)];
  // The first diagonal costs nothing more, which leaves half a cell to spare.
  return Math.min(length / long, Math.max(length, Math.floor(length) + 0.5) / (long + short / 2));
}

/** Returns the corners of a figure's outline, as it would be with no wall in the way. */
export function outline(figure: TemplateGeometry, scene: GridRules): Point[] {
  const { width, shape, facing, spread } = figure;
  if (shape === "line" || shape === "rectangle") {
    const [ahead, left] = [reachOf(figure, scene), shape === "line" ? -width / 2 : 0];
    return [
      pointOf(figure, 0, left),
      pointOf(figure, ahead, left),
      pointOf(figure, ahead, left + width),
      pointOf(figure, 0, left + width),
    ];
  }
  const [from, to] = shape === "cone" ? [facing - spread / 2, facing + spread / 2] : [0, 360];
  const turns = [from];
  for (let step = Math.floor(from / STEP_DEGREES) + 1; step * STEP_DEGREES < to; step++)
    turns.push(step * STEP_DEGREES);
  const arc = [...turns, ...(shape === "cone" ? [to] : [])].map((turn) => {
    const ray = { ...figure, facing: turn };
    return pointOf(ray, reachOf(ray, scene));
  });
  return shape === "cone" ? [pointOf(figure, 0), ...arc] : arc;
}

/** Returns whether a point is within a figure's outline. */
export const encloses = (figure: TemplateGeometry, at: Point, scene: GridRules) =>
  polygonContains(outline(figure, scene), at);

/** Returns the centres of the cells that the server lists in runs. */
export function centresOf(runs: TemplateView["cells"], scene: Pick<GridRules, "grid">): Point[] {
  const step = asRows({ x: 1, y: 0 }, scene);
  return runs.flatMap(([x, y, count]) =>
    Array.from({ length: count }, (_, index) => plus({ x, y }, step, index)),
  );
}
