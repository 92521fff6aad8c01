/** Arithmetic on rotated rectangles, in cells. */

import type { Point, PropView } from "../net/protocol";
import { minus, plus, rotated } from "./points";

export type RotatedBox = Pick<PropView, "x" | "y" | "width" | "height" | "angle">;
/** Converts a point of the map to an offset from a box's centre, along its sides. */
export const toBoxSpace = (box: RotatedBox, at: Point) => rotated(minus(at, box), -box.angle);

/** Converts an offset from a box's centre, along its sides, to a point of the map. */
export const fromBoxSpace = (box: RotatedBox, offset: Point) =>
  plus(box, rotated(offset, box.angle));

export function boxContains(box: RotatedBox, at: Point): boolean {
  const { x, y } = toBoxSpace(box, at);
  return Math.abs(x) <= box.width / 2 && Math.abs(y) <= box.height / 2;
}
