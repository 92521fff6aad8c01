/** Making, moving and erasing drawings. */

import { batch, computed, signal } from "@preact/signals";
import { distance, heading, plus, towards } from "../../geometry/points";
import { toCells, zoom } from "../../map/camera";
import {
  chooseObjects,
  expected,
  isChosen,
  objectEdits,
  pick,
  shifted,
} from "../../map/objectSelection";
import type { DrawingUpdate, DrawingView, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Stroke } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";
import { myself } from "../../state/session";
import { ACCENT } from "../../ui/colours";
import { fills, simplified, touches } from "./geometry";
import { chosenDrawings, drawings, mayChange } from "./sceneDrawings";

export type Figure = NonNullable<DrawingView["figure"]>;
export type Mode = Figure | "pick" | "eraser";
export type Look = Pick<DrawingView, "colour" | "width" | "size" | "filled" | "hidden">;

const MOST_POINTS = 500;
/** In pixels. */
const [REACH, SLACK] = [9, 0.6];

const [mode, setMode] = createSignal<Mode>("freehand");
const preferred = signal<Partial<Look>>({});
export const look = computed<Look>(() => ({
  colour: myself.value?.colour ?? ACCENT,
  width: 0.08,
  size: 0.5,
  filled: false,
  hidden: false,
  ...preferred.value,
}));
export { mode };

const newDrawings = optimisticEdits<DrawingView>();
/** The drawings whose answer is awaited, and the one under the pen. */
export const unconfirmedDrawings = newDrawings.all;
/** The ids of the drawings that the eraser has crossed. */
const erasures = optimisticEdits<string>();

export const canFill = (figure: Mode | null) =>
  figure === "freehand" || figure === "rectangle" || figure === "ellipse";

function sketched(figure: Figure, points: Point[]): DrawingView {
  return {
    ...{ id: "", scene: sceneId.value ?? "", seat: "", order: 0, ink: [], wash: [] },
    ...{ ...look.value, filled: look.value.filled && canFill(figure) },
    ...{ figure, x: 0, y: 0, path: points.flatMap(({ x, y }) => [x, y]), text: "" },
  };
}

export async function draw(figure: Figure, points: Point[]): Promise<void> {
  const made = sketched(figure, points);
  await newDrawings.showUntil(
    [made],
    command("drawing.create", { scene: made.scene, figure, points, ...look.value }),
  );
}

/** A square, a circle, or a line at a multiple of 45°. */
function evened(figure: Figure, from: Point, to: Point): Point {
  const [step, start] = canFill(figure) ? [Math.PI / 2, Math.PI / 4] : [Math.PI / 4, 0];
  const angle = start + Math.round((heading(from, to) - start) / step) * step;
  return towards(from, angle, distance(from, to));
}

export function tracing(figure: Figure, from: Point): Stroke {
  let points = [from];
  return newDrawings.drag(
    (screen, event) => {
      const to = toCells(screen);
      // A browser reports one move a frame, and keeps those in between.
      const between = (event.getCoalescedEvents?.() ?? []).slice(0, -1).map(toCells);
      if (figure === "freehand") points.push(...between, to);
      else points = [from, event.shiftKey ? evened(figure, from, to) : to];
      return [sketched(figure, points)];
    },
    () => {
      let slack = SLACK / zoom.value;
      do {
        points = simplified(points, slack);
        slack *= 2;
      } while (points.length > MOST_POINTS);
      void draw(figure, points);
    },
  );
}

/** The topmost that this person may change. A line comes before a filling that covers it. */
export function drawingAt(at: Point): DrawingView | undefined {
  const own = drawings.value.filter(mayChange).map(expected);
  return (
    own.findLast((one) => touches(one, at, REACH / zoom.value)) ??
    own.findLast((one) => fills(one, at))
  );
}

export const changeDrawings = (updates: DrawingUpdate[]) =>
  objectEdits.showUntil(updates, command("drawings.update", { updates }));

/** The whole selection, if the drawing is part of it. */
export function carrying(drawing: DrawingView, from: Point, adding: boolean): Stroke {
  if (!isChosen(drawing)) pick(drawing, adding);
  const group = chosenDrawings.value;
  return objectEdits.drag(
    (screen) => shifted(group, plus(toCells(screen), from, -1)),
    changeDrawings,
  );
}

export const isGoing = ({ id }: DrawingView) => erasures.all.value.includes(id);

export const erase = (some: DrawingView[]) => eraseIds(some.map(({ id }) => id));

async function eraseIds(wanted: string[]): Promise<void> {
  // Someone else may have erased one meanwhile.
  const ids = wanted.filter((id) => drawings.value.some((one) => one.id === id));
  if (!ids.length) return;
  await erasures.showUntil(ids, command("drawings.delete", { ids }));
}

/** It takes the lines that it crosses, and spares a filled shape on which it only rubs. */
export function rubbing(from: Point): Stroke {
  let last = from;
  return erasures.drag((screen) => {
    const [to, reach] = [toCells(screen), REACH / zoom.value];
    const steps = Math.ceil(distance(last, to) / reach);
    const way = Array.from({ length: steps + 1 }, (_, step) =>
      plus(last, plus(to, last, -1), step / (steps || 1)),
    );
    const met = drawings.value.filter(
      (one) => mayChange(one) && !isGoing(one) && way.some((at) => touches(one, at, reach)),
    );
    last = to;
    const crossed = erasures.held.value;
    return met.length ? [...crossed, ...met.map(({ id }) => id)] : crossed;
  }, eraseIds);
}

export function takeMode(next: Mode): void {
  batch(() => {
    setMode(next);
    chooseObjects([]);
  });
}

/** Changes the look of the drawings to come. */
export function preferLook(changes: Partial<Look>): void {
  preferred.value = { ...preferred.value, ...changes };
}

/** Takes the mode that picks, and keeps the selection. */
export const startPicking = () => setMode("pick");
