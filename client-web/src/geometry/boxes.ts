/** Arithmetic on rotated rectangles, in cells. */

import type { Point, PropView } from "../net/protocol";
import { distance, heading, pointAtAngle, radians } from "./points";

export type RotatedBox = Pick<PropView, "x" | "y" | "width" | "height" | "angle">;
/** Converts a point of the map to an offset from a box's centre, along its sides. */
export const toBoxSpace = (box: RotatedBox, at: Point): Point =>
  pointAtAngle({ x: 0, y: 0 }, heading(box, at) - radians(box.angle), distance(box, at));

/** Converts an offset from a box's centre, along its sides, to a point of the map. */
export const fromBoxSpace = (box: RotatedBox, offset: Point): Point =>
  pointAtAngle(
    box,
    Math.atan2(offset.y, offset.x) + radians(box.angle),
    Math.hypot(offset.x, offset.y),
  );

export function boxContains(box: RotatedBox, at: Point): boolean {
  const { x, y } = toBoxSpace(box, at);
  return Math.abs(x) <= box.width / 2 && Math.abs(y) <= box.height / 2;
}
