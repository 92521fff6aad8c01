/** Overlays that pan with the map, and the conversion of cells to their pixels. */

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
/** Renders a circle with a radius of `r` pixels round a point in cells. */
export const overlayCircle = ({ x, y }: Point, r: number, look?: string) => (
  <circle class={look} cx={x * zoom.value} cy={y * zoom.value} r={r} />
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

/** An SVG drawing as large as the map, which pans its children as `CameraOverlay` does. */
export function CameraSvg({ look, children }: { look: string; children: ComponentChildren }) {
  const { x, y } = camera.value;
  return (
    <svg class={`camera-svg ${look}`} aria-hidden="true">
      <g transform={`translate(${x} ${y})`}>{children}</g>
    </svg>
  );
}
