/** SVG previews that follow the pointer for the active tool, without redrawing the map. */

import type { ComponentChildren } from "preact";
import type { Point } from "../net/protocol";
import { activeTool } from "./availableTools";
import { toScreen } from "./camera";

/** Converts points in cells to an SVG `points` attribute in screen pixels. */
export const screenPoints = (points: Point[]) =>
  points
    .map(toScreen)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** A circle round a point in cells. `radius` is in pixels. */
export function PreviewCircle({ at, radius, look }: { at: Point; radius: number; look: string }) {
  const { x, y } = toScreen(at);
  return <circle class={look} cx={x} cy={y} r={radius} />;
}

export function PreviewLine({ points }: { points: Point[] }) {
  return (
    <>
      <polyline class="casing" points={screenPoints(points)} />
      <polyline class="line" points={screenPoints(points)} />
    </>
  );
}

/** Shows its children over the map while `tool` is active. */
export function ToolPreview({ tool, children }: { tool: string; children: ComponentChildren }) {
  if (activeTool.value?.name !== tool) return null;
  return (
    <svg class="tool-preview" aria-hidden="true">
      {children}
    </svg>
  );
}
