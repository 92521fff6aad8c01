/** Draws the lines of a square or hex grid. */

import { computed } from "@preact/signals";
import { CELL, centresIn, cornersOf, EPSILON, type GridLayout, isHex } from "../../geometry/grid";
import { type Area, minus, plus } from "../../geometry/points";
import { toCells, zoom } from "../../map/camera";
import { createGraphics, isSoftwareWebgl } from "../../map/render/softwareWebgl";
import type { Point } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { fittedGrid } from "./fitToPicture";

type GridLine = [Point, Point];

/** Beyond this many hexes, only those near the window are drawn, and none that are specks. */
const MAX_HEXES = 6000;
const MIN_HEX_PIXELS = 14;
const BLOCK = 12;

/** The grid being tried on the picture, or else the scene's. */
const shown = computed(
  () =>
    fittedGrid.value ??
    (scene.value?.grid_shown ? { layout: scene.value, cell: { x: 1, y: 1 } } : undefined),
);

/** The window's bounds, in whole blocks and as text, so that most pans leave it unchanged. */
const windowBlocks = computed(() => {
  const { x = 1, y = 1 } = shown.value?.cell ?? {};
  if (zoom.value * x < MIN_HEX_PIXELS) return "";
  const [low, high] = [toCells({ x: 0, y: 0 }), toCells({ x: innerWidth, y: innerHeight })];
  return [low.x / x, low.y / y, high.x / x + BLOCK, high.y / y + BLOCK]
    .map((edge) => Math.floor(edge / BLOCK) * BLOCK)
    .join();
});

function squares({ width, height, grid_x, grid_y }: GridLayout): GridLine[] {
  const edges = (offset: number, side: number) => {
    const first = offset - Math.floor(offset);
    return Array.from({ length: Math.floor(side - first) + 1 }, (_, index) => first + index);
  };
  const line = (x: number, y: number, toX: number, toY: number): GridLine => [
    { x, y },
    { x: toX, y: toY },
  ];
  return [
    ...edges(grid_x, width).map((x) => line(x, 0, x, height)),
    ...edges(grid_y, height).map((y) => line(0, y, width, y)),
  ];
}

function hexes(layout: GridLayout): GridLine[] {
  const { width, height } = layout;
  // In software, even a line outside the window costs.
  const nearOnly = width * height > MAX_HEXES || (isSoftwareWebgl() && windowBlocks.value);
  const seen = nearOnly ? windowBlocks.value : [0, 0, width, height].join();
  if (!seen) return [];
  const [left = 0, top = 0, right = 0, bottom = 0] = seen.split(",").map(Number);
  const area: Area = [
    { x: Math.max(left, 0) - 1, y: Math.max(top, 0) - 1 },
    { x: Math.min(right, width) + 1, y: Math.min(bottom, height) + 1 },
  ];
  // Each hex draws three of its sides, and its neighbours draw the others.
  return centresIn(area, layout).flatMap((centre) => {
    const corners = cornersOf(centre, layout);
    return [0, 1, 2].flatMap((side) =>
      clipToScene(corners.slice(side, side + 2) as GridLine, layout),
    );
  });
}

/** Returns the part of a line that is inside the scene. */
function clipToScene([from, to]: GridLine, { width, height }: GridLayout): GridLine[] {
  const span = minus(to, from);
  let [enters, leaves] = [0, 1];
  for (const [axis, side] of [["x", width] as const, ["y", height] as const]) {
    const [a, b] = [
      (-EPSILON - from[axis]) / span[axis],
      (side + EPSILON - from[axis]) / span[axis],
    ];
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return enters < leaves ? [[plus(from, span, enters), plus(from, span, leaves)]] : [];
}

// A dark and a pale line, so that the grid shows on snow and in a cave.
const LINE_STYLES = [
  { color: "#000", alpha: 0.26 },
  { color: "#fff", alpha: 0.07 },
];
const FITTING_LINE_STYLES = [{ color: "#ff2fa0", alpha: 0.95 }];

/** The map layer that draws the grid. */
export class GridLayer implements Layer {
  readonly root = createGraphics();

  sync(): void {
    this.root.clear();
    if (!shown.value || shown.value.layout.grid === "none") return;
    const { layout, cell } = shown.value;
    this.root.scale.copyFrom(cell);
    const lines = (isHex(layout) ? hexes : squares)(layout);
    for (const style of fittedGrid.value ? FITTING_LINE_STYLES : LINE_STYLES) {
      for (const [from, to] of lines)
        this.root.moveTo(from.x * CELL, from.y * CELL).lineTo(to.x * CELL, to.y * CELL);
      if (lines.length) this.root.stroke({ ...style, pixelLine: true });
    }
  }
}
