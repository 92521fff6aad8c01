/** What follows the pointer while a tool is in hand. It is SVG, so it redraws no map. */
import type { ComponentChildren } from "preact";
import type { Point } from "../net/protocol";
import { inHand } from "./availableTools";
import { toScreen } from "./camera";

export const listed = (points: Point[]) =>
  points
    .map(toScreen)
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");

/** `radius` is in pixels. */
export function Ring({ at, radius, look }: { at: Point; radius: number; look: string }) {
  const { x, y } = toScreen(at);
  return <circle class={look} cx={x} cy={y} r={radius} />;
}

export function Line({ points }: { points: Point[] }) {
  return (
    <>
      <polyline class="casing" points={listed(points)} />
      <polyline class="line" points={listed(points)} />
    </>
  );
}

export function ToolPreview({ tool, children }: { tool: string; children: ComponentChildren }) {
  if (inHand.value?.name !== tool) return null;
  return (
    <svg class="sight-sketch" aria-hidden="true">
      {children}
    </svg>
  );
}
