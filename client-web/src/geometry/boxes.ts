/** Arithmetic on rotated rectangles, in cells. */
import type { Point, PropView } from "../net/protocol";
import { distance, heading, radians, towards } from "./points";

export type Box = Pick<PropView, "x" | "y" | "width" | "height" | "angle">;
/** A place on the map, from a box's centre and along its sides. */
export const within = (box: Box, at: Point): Point =>
  towards({ x: 0, y: 0 }, heading(box, at) - radians(box.angle), distance(box, at));

export const fromCentre = (box: Box, offset: Point): Point =>
  towards(box, Math.atan2(offset.y, offset.x) + radians(box.angle), Math.hypot(offset.x, offset.y));

export function encloses(box: Box, at: Point): boolean {
  const { x, y } = within(box, at);
  return Math.abs(x) <= box.width / 2 && Math.abs(y) <= box.height / 2;
}
