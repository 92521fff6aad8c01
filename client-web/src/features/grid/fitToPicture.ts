/** Fitting the grid to a picture: a frame is drawn round a known number of its cells. */

import { batch, computed } from "@preact/signals";
import { asRows, type GridLayout, HEX_PITCH, isHex } from "../../geometry/grid";
import { type Area, areaAround, distance, plus, rectangle } from "../../geometry/points";
import { t } from "../../i18n";
import { toCells, zoom } from "../../map/camera";
import type { Point } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { lookAtScene, scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { setTool, tool } from "../../state/uiState";
import { sendUndoable } from "../undo/undoAndRewind";

export const FITTING_TOOL = "fitting";
const MAX_SIDE = 10_000;
const GRIP_PIXELS = 16;

const [fittingFrame, setFittingFrame] = createSignal<Area | null>(null);
/** How many columns and rows the frame holds. */
const [cellCounts, setCellCounts] = createSignal<Point>({ x: 3, y: 3 });
/** Whether arrows move the frame's far corner, rather than all of it. */
export const [stretching, setStretching] = createSignal(false);
export { cellCounts, fittingFrame };

export const setCellCount = (axis: keyof Point, count: number) =>
  setCellCounts({ ...cellCounts.value, [axis]: count });

export function startFitting(id: string): void {
  batch(() => {
    lookAtScene(id);
    setFittingFrame(null);
    setTool(FITTING_TOOL);
  });
}

const wrapped = (value: number, period: number) => value - period * Math.round(value / period);
const roundOff = (value: number) => Number(value.toFixed(4));

/** The scene's grid as the frame would make it, and the size of its cell in current cells. */
export const fittedGrid = computed((): { layout: GridLayout; cell: Point } | undefined => {
  const [on, area] = [scene.value, fittingFrame.value];
  if (tool.value !== FITTING_TOOL || !on || !area) return;
  const { x: along, y: rows } = asRows(cellCounts.value, on);
  if (![along, rows].every((count) => Number.isInteger(count) && count >= 1)) return;
  const hex = isHex(on);
  // Rows of hexes interlock, so only the first has its full height.
  const span = asRows({ x: along, y: hex ? (rows + 1 / 3) * HEX_PITCH : rows }, on);
  const cell = { x: (area[1].x - area[0].x) / span.x, y: (area[1].y - area[0].y) / span.y };
  const [width, height] = [roundOff(on.width / cell.x), roundOff(on.height / cell.y)];
  if (![width, height].every((side) => side >= 1 && side <= MAX_SIDE)) return;
  // The frame's first row becomes one of even number.
  const corner = asRows({ x: area[0].x / cell.x, y: area[0].y / cell.y }, on);
  const shift = on.grid.includes("even") ? 0.5 : 0;
  const offset = { x: wrapped(corner.x - shift, 1), y: wrapped(corner.y, hex ? 2 * HEX_PITCH : 1) };
  const { x, y } = asRows(offset, on);
  return {
    layout: { grid: on.grid, width, height, grid_x: roundOff(x), grid_y: roundOff(y) },
    cell,
  };
});

const frameBetween = (a: Point, b: Point) => setFittingFrame(areaAround([a, b]));

/** Draws a frame, or pulls one of its corners. */
export function dragFrame(from: Point): Drag {
  const corners = fittingFrame.value ? rectangle(...fittingFrame.value) : [];
  const gripped = corners.findIndex((corner) => distance(corner, from) * zoom.value < GRIP_PIXELS);
  const fixed = (gripped >= 0 && corners[(gripped + 2) % 4]) || from;
  return { move: (to) => frameBetween(fixed, toCells(to)) };
}

/** Moves or stretches the frame by half a screen pixel, so that zooming in makes it finer. */
export function nudgeFrame(direction: Point, stretch = stretching.value): void {
  if (!fittingFrame.value) return;
  const [[low, high], step] = [fittingFrame.value, 0.5 / zoom.value];
  if (!stretch) frameBetween(plus(low, direction, step), plus(high, direction, step));
  // An error of size grows with each cell, so this step is much smaller.
  else frameBetween(low, plus(high, direction, step / 4));
}

export async function applyFit(): Promise<void> {
  if (!fittedGrid.value || !scene.value) return;
  const { grid: _, ...fields } = fittedGrid.value.layout;
  await sendUndoable("scene.update", { id: scene.value.id, ...fields }, t("fit.done"));
  setTool("select");
}
