/** An overlay that pans with the map, and the conversion of cells to its pixels. */
import type { ComponentChildren } from "preact";
import type { Point } from "../net/protocol";
import { camera, zoom } from "./camera";

export const overlayPoints = (points: Point[]) =>
  points.map(({ x, y }) => `${x * zoom.value},${y * zoom.value}`).join(" ");
export const overlayPosition = ({ x, y }: Point) => ({
  left: `${x * zoom.value}px`,
  top: `${y * zoom.value}px`,
});
export const overlayDot = ({ x, y }: Point, r: number) => (
  <circle cx={x * zoom.value} cy={y * zoom.value} r={r} />
);

/** Its children are made by its parent, so panning moves them without working them out again. */
export function CameraOverlay({ children }: { children: ComponentChildren }) {
  const { x, y } = camera.value;
  return (
    <div class="measures">
      <div style={{ translate: `${x}px ${y}px` }}>{children}</div>
    </div>
  );
}
