/** The state and input handlers for making, moving and erasing drawings. */

import { batch, computed, signal } from "@preact/signals";
import {
  distance,
  heading,
  interpolate,
  minus,
  movedBy,
  pointAtAngle,
} from "../../geometry/points";
import { toCells, zoom } from "../../map/camera";
import {
  isObjectSelected,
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
/** The style of the next drawing. */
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
/** The drawings whose answer is awaited, and the one being drawn. */
export const unconfirmedDrawings = newDrawings.all;
/** The ids of the drawings that the eraser has crossed. */
const erasures = optimisticEdits<string>();

export const canFill = (figure: DrawingMode | null) =>
  figure === "freehand" || figure === "rectangle" || figure === "ellipse";

function draftDrawing(figure: DrawingFigure, points: Point[]): DrawingView {
  return {
    ...drawingStyle.value,
    filled: drawingStyle.value.filled && canFill(figure),
    id: "",
    scene: sceneId.value ?? "",
    seat: "",
    order: 0,
    figure,
    x: 0,
    y: 0,
    path: points.flatMap(({ x, y }) => [x, y]),
    text: "",
    ink: [],
    wash: [],
  };
}

/** Creates a drawing in the current style, and shows it until the server answers. */
export async function draw(figure: DrawingFigure, points: Point[]): Promise<void> {
  const made = draftDrawing(figure, points);
  await newDrawings.showUntil(
    [made],
    command("drawing.create", { scene: made.scene, figure, points, ...drawingStyle.value }),
  );
}

/** Moves `to` so as to make a square, a circle, or a line at a multiple of 45°. */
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
      let tolerance = TOLERANCE / zoom.value;
      do {
        points = simplifyPath(points, tolerance);
        tolerance *= 2;
      } while (points.length > MAX_POINTS);
      void draw(figure, points);
    },
  );
}

/** Returns the topmost drawing at a point that this person may change. Lines come before fills. */
export function drawingAt(at: Point): DrawingView | undefined {
  const own = drawings.value.filter(mayChange).map(withObjectEdits);
  return (
    own.findLast((drawing) => lineIsNear(drawing, at, REACH / zoom.value)) ??
    own.findLast((drawing) => fillContains(drawing, at))
  );
}

export const changeDrawings = (updates: DrawingUpdate[]) =>
  objectEdits.showUntil(updates, command("drawings.update", { updates }));

/** Starts dragging a drawing, with the whole selection if it is part of it. */
export function moveDrawingsDrag(drawing: DrawingView, from: Point, adding: boolean): Drag {
  if (!isObjectSelected(drawing)) selectOnClick(drawing, adding);
  const group = selectedDrawings.value;
  return objectEdits.drag((screen) => movedBy(group, minus(toCells(screen), from)), changeDrawings);
}

export const isBeingErased = ({ id }: DrawingView) => erasures.all.value.includes(id);

export const erase = (erased: DrawingView[]) => eraseIds(erased.map(({ id }) => id));

async function eraseIds(wanted: string[]): Promise<void> {
  // Someone else may have erased one meanwhile.
  const ids = wanted.filter((id) => drawings.value.some((drawing) => drawing.id === id));
  if (!ids.length) return;
  await erasures.showUntil(ids, command("drawings.delete", { ids }));
}

/**
 * Starts a drag that erases the drawings whose lines it crosses. Crossing only a fill spares it.
 */
export function eraseDrag(from: Point): Drag {
  let last = from;
  return erasures.drag((screen) => {
    const [to, reach] = [toCells(screen), REACH / zoom.value];
    const steps = Math.ceil(distance(last, to) / reach);
    const samples = Array.from({ length: steps + 1 }, (_, step) =>
      interpolate(last, to, step / (steps || 1)),
    );
    const met = drawings.value.filter(
      (drawing) =>
        mayChange(drawing) &&
        !isBeingErased(drawing) &&
        samples.some((at) => lineIsNear(drawing, at, reach)),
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

/** Changes the style of the next drawings. */
export function setDrawingStyle(changes: Partial<DrawingStyle>): void {
  preferred.value = { ...preferred.value, ...changes };
}

/** Switches to the mode that selects, and keeps the selection. */
export const enterSelectMode = () => setMode("pick");
