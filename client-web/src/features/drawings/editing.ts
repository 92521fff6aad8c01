/** Making, moving and erasing drawings. */

import { batch, computed, signal } from "@preact/signals";
import { distance, heading, plus, pointAtAngle } from "../../geometry/points";
import { toCells, zoom } from "../../map/camera";
import {
  isObjectSelected,
  movedBy,
  objectEdits,
  selectObjects,
  selectOnClick,
  withObjectEdits,
} from "../../map/objectSelection";
import type { DrawingUpdate, DrawingView, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";
import { ownPerson } from "../../state/session";
import { ACCENT_COLOUR } from "../../ui/colours";
import { fillContains, lineIsNear, simplifyPath } from "./geometry";
import { drawings, mayChange, selectedDrawings } from "./sceneDrawings";

export type DrawingFigure = NonNullable<DrawingView["figure"]>;
export type DrawingMode = DrawingFigure | "pick" | "eraser";
export type DrawingStyle = Pick<DrawingView, "colour" | "width" | "size" | "filled" | "hidden">;

const MAX_POINTS = 500;
/** In pixels. */
const [REACH, TOLERANCE] = [9, 0.6];

const [drawingMode, setMode] = createSignal<DrawingMode>("freehand");
const preferred = signal<Partial<DrawingStyle>>({});
export const drawingStyle = computed<DrawingStyle>(() => ({
  colour: ownPerson.value?.colour ?? ACCENT_COLOUR,
  width: 0.08,
  size: 0.5,
  filled: false,
  hidden: false,
  ...preferred.value,
}));
export { drawingMode };

const newDrawings = optimisticEdits<DrawingView>();
/** The drawings whose answer is awaited, and the one under the pen. */
export const unconfirmedDrawings = newDrawings.all;
/** The ids of the drawings that the eraser has crossed. */
const erasures = optimisticEdits<string>();

export const canFill = (figure: DrawingMode | null) =>
  figure === "freehand" || figure === "rectangle" || figure === "ellipse";

function draftDrawing(figure: DrawingFigure, points: Point[]): DrawingView {
  return {
    ...{ id: "", scene: sceneId.value ?? "", seat: "", order: 0, ink: [], wash: [] },
    ...{ ...drawingStyle.value, filled: drawingStyle.value.filled && canFill(figure) },
    ...{ figure, x: 0, y: 0, path: points.flatMap(({ x, y }) => [x, y]), text: "" },
  };
}

export async function draw(figure: DrawingFigure, points: Point[]): Promise<void> {
  const made = draftDrawing(figure, points);
  await newDrawings.showUntil(
    [made],
    command("drawing.create", { scene: made.scene, figure, points, ...drawingStyle.value }),
  );
}

/** A square, a circle, or a line at a multiple of 45°. */
function constrainPoint(figure: DrawingFigure, from: Point, to: Point): Point {
  const [step, start] = canFill(figure) ? [Math.PI / 2, Math.PI / 4] : [Math.PI / 4, 0];
  const angle = start + Math.round((heading(from, to) - start) / step) * step;
  return pointAtAngle(from, angle, distance(from, to));
}

export function drawDrag(figure: DrawingFigure, from: Point): Drag {
  let points = [from];
  return newDrawings.drag(
    (screen, event) => {
      const to = toCells(screen);
      // A browser reports one move a frame, and keeps those in between.
      const between = (event.getCoalescedEvents?.() ?? []).slice(0, -1).map(toCells);
      if (figure === "freehand") points.push(...between, to);
      else points = [from, event.shiftKey ? constrainPoint(figure, from, to) : to];
      return [draftDrawing(figure, points)];
    },
    () => {
      let slack = TOLERANCE / zoom.value;
      do {
        points = simplifyPath(points, slack);
        slack *= 2;
      } while (points.length > MAX_POINTS);
      void draw(figure, points);
    },
  );
}

/** The topmost that this person may change. A line comes before a filling that covers it. */
export function drawingAt(at: Point): DrawingView | undefined {
  const own = drawings.value.filter(mayChange).map(withObjectEdits);
  return (
    own.findLast((one) => lineIsNear(one, at, REACH / zoom.value)) ??
    own.findLast((one) => fillContains(one, at))
  );
}

export const changeDrawings = (updates: DrawingUpdate[]) =>
  objectEdits.showUntil(updates, command("drawings.update", { updates }));

/** The whole selection, if the drawing is part of it. */
export function moveDrawingsDrag(drawing: DrawingView, from: Point, adding: boolean): Drag {
  if (!isObjectSelected(drawing)) selectOnClick(drawing, adding);
  const group = selectedDrawings.value;
  return objectEdits.drag(
    (screen) => movedBy(group, plus(toCells(screen), from, -1)),
    changeDrawings,
  );
}

export const isBeingErased = ({ id }: DrawingView) => erasures.all.value.includes(id);

export const erase = (some: DrawingView[]) => eraseIds(some.map(({ id }) => id));

async function eraseIds(wanted: string[]): Promise<void> {
  // Someone else may have erased one meanwhile.
  const ids = wanted.filter((id) => drawings.value.some((one) => one.id === id));
  if (!ids.length) return;
  await erasures.showUntil(ids, command("drawings.delete", { ids }));
}

/** It takes the lines that it crosses, and spares a filled shape on which it only rubs. */
export function eraseDrag(from: Point): Drag {
  let last = from;
  return erasures.drag((screen) => {
    const [to, reach] = [toCells(screen), REACH / zoom.value];
    const steps = Math.ceil(distance(last, to) / reach);
    const way = Array.from({ length: steps + 1 }, (_, step) =>
      plus(last, plus(to, last, -1), step / (steps || 1)),
    );
    const met = drawings.value.filter(
      (one) =>
        mayChange(one) && !isBeingErased(one) && way.some((at) => lineIsNear(one, at, reach)),
    );
    last = to;
    const crossed = erasures.dragged.value;
    return met.length ? [...crossed, ...met.map(({ id }) => id)] : crossed;
  }, eraseIds);
}

export function setDrawingMode(next: DrawingMode): void {
  batch(() => {
    setMode(next);
    selectObjects([]);
  });
}

/** Changes the look of the drawings to come. */
export function setDrawingStyle(changes: Partial<DrawingStyle>): void {
  preferred.value = { ...preferred.value, ...changes };
}

/** Takes the mode that picks, and keeps the selection. */
export const enterSelectMode = () => setMode("pick");
