/** Draws polygons that are given in cells with Pixi's `Graphics`. */

import type { FillInput, Graphics } from "pixi.js";
import { CELL } from "../../geometry/grid";
import type { Point } from "../../net/protocol";
import type { Shape } from "./shapePaths";

/** Converts a flat list x, y, x, y… from cells to drawing units. */
export const scaledRing = (ring: number[]) => ring.map((coordinate) => coordinate * CELL);

/** Converts points in cells to a flat list in drawing units. */
export const scaledPoints = (points: Point[]) => points.flatMap(({ x, y }) => [x * CELL, y * CELL]);

/** Fills a shape's polygons, and cuts out their holes. */
export function fillShape(graphics: Graphics, shape: Shape, style: FillInput): void {
  for (const [outer = [], ...holes] of shape) {
    graphics.poly(scaledRing(outer)).fill(style);
    for (const hole of holes) graphics.poly(scaledRing(hole)).cut();
  }
}
