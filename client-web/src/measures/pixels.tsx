/** From cells to the pixels of the overlay. */
import { zoom } from "../map/camera";
import type { Point } from "../net/protocol";

export const pixels = (points: Point[]) =>
  points.map(({ x, y }) => `${x * zoom.value},${y * zoom.value}`).join(" ");
export const at = ({ x, y }: Point) => ({
  left: `${x * zoom.value}px`,
  top: `${y * zoom.value}px`,
});
export const dot = ({ x, y }: Point, r: number) => (
  <circle cx={x * zoom.value} cy={y * zoom.value} r={r} />
);
