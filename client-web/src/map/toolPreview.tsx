/** What follows the pointer while a tool is in hand. It is SVG, so it redraws no map. */
import type { ComponentChildren } from "preact";
import type { Point } from "../net/protocol";
import { activeTool } from "./availableTools";
import { toScreen } from "./camera";

export const screenPoints = (points: Point[]) =>
  points
    .map(toScreen)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** `radius` is in pixels. */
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

export function ToolPreview({ tool, children }: { tool: string; children: ComponentChildren }) {
  if (activeTool.value?.name !== tool) return null;
  return (
    <svg class="sight-sketch" aria-hidden="true">
      {children}
    </svg>
  );
}
