/** An overlay that pans with the map, and the conversion of cells to its pixels. */

import type { ComponentChildren } from "preact";
import type { Point } from "../net/protocol";
import { camera, zoom } from "./camera";

/** Converts points in cells to an SVG `points` attribute in the overlay's pixels. */
export const overlayPoints = (points: Point[]) =>
  points.map(({ x, y }) => `${x * zoom.value},${y * zoom.value}`).join(" ");
/** Returns the style that places an element at a point in cells. */
export const overlayPosition = ({ x, y }: Point) => ({
  left: `${x * zoom.value}px`,
  top: `${y * zoom.value}px`,
});
/** Renders a dot of `r` pixels at a point in cells. */
export const overlayDot = ({ x, y }: Point, r: number) => (
  <circle cx={x * zoom.value} cy={y * zoom.value} r={r} />
);

/** Pans its children with the map. Its parent makes them, so a pan does not render them again. */
export function CameraOverlay({ children }: { children: ComponentChildren }) {
  const { x, y } = camera.value;
  return (
    <div class="camera-overlay">
      <div style={{ translate: `${x}px ${y}px` }}>{children}</div>
    </div>
  );
}
