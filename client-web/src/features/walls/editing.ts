/** Drawing and editing walls. */

import { batch, computed, signal } from "@preact/signals";
import { ArrowLeftRight, Scissors, Trash2 } from "lucide";
import { type Area, distance, holds } from "../../geometry/points";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import { showBox } from "../../map/DragGuideLayer";
import { grasp, joins } from "../../map/snapping";
import { type Order, sendAll } from "../../net/commandBatches";
import type { Point, WallUpdate, WallView } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Stroke } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";
import { type Action, offered } from "../../ui/Menu";
import { attempt } from "../../ui/toasts";
import { undoable } from "../undo/undoAndRewind";
import { doorActions } from "./doors";
import {
  endAt,
  endsOf,
  footing,
  KINDS,
  type Kind,
  middleOf,
  type Segment,
  wallAt,
  walls,
} from "./kindsAndHitTests";

/** As many as one command may carry. */
const MOST_WALLS = 2000;

/** The kind being drawn, or null while selecting. */
const [drawing, setDrawing] = createSignal<Kind | null>("wall");
/** The corners of the line being drawn. Its walls are made as they are clicked. */
const [chain, setChain] = createSignal<Point[]>([]);
const edits = optimisticEdits<Segment & { id?: string }>();
/** Walls under the hand, or on their way to the server. One with an id stands for that wall. */
export const sketched = edits.all;
export { chain, drawing };

const chosenIds = signal<ReadonlySet<string>>(new Set());
export const chosen = computed(() => walls.value.filter(({ id }) => chosenIds.value.has(id)));

export function choose(some: WallView[]): void {
  chosenIds.value = new Set(some.map(({ id }) => id));
}

export function finish(): void {
  setChain([]);
}

const between = (a: Point, b: Point): Segment => ({ x1: a.x, y1: a.y, x2: b.x, y2: b.y });

function build(from: Point, to: Point): void {
  const [scene, kind, segment] = [sceneId.value, drawing.value, between(from, to)];
  if (!scene || !kind || joins(from, to)) return;
  void edits.showUntil(
    [segment],
    command("wall.create", { scene, ...segment, ...KINDS[kind].nature }),
  );
}

/** The line's own first corner draws a click too, though its wall may not have arrived yet. */
export function nextCorner(at: Point, free: boolean): Point {
  const [first] = chain.value;
  return first && !free && distance(first, at) < grasp() ? first : footing(at, free);
}

export function clickWalls(at: Point, { altKey, shiftKey }: PointerEvent): void {
  if (drawing.value) {
    const [corner, last] = [nextCorner(at, altKey), chain.value.at(-1)];
    if (last) build(last, corner);
    const closes = [chain.value[0], last].some((end) => end && joins(end, corner));
    const single = last && KINDS[drawing.value].nature.door;
    setChain(closes || single ? [] : [...chain.value, corner]);
    return;
  }
  const wall = wallAt(at);
  const others = shiftKey ? chosen.value.filter((one) => one !== wall) : [];
  choose(!wall || (shiftKey && chosen.value.includes(wall)) ? others : [...others, wall]);
}

function laying(from: Point, free: boolean): Stroke {
  const start = footing(from, free);
  let end = start;
  finish();
  return edits.drag(
    (to, event) => {
      end = footing(toCells(to), event.altKey);
      return [between(start, end)];
    },
    () => build(start, end),
  );
}

function draggingEnd(grip: Point): Stroke {
  const touching = walls.value.filter((wall) => endsOf(wall).some((end) => joins(end, grip)));
  // Selecting some of the walls that meet there is the way to part them from the others.
  const picked = touching.filter(({ id }) => chosenIds.value.has(id));
  const moved = picked.length ? picked : touching;
  const others = walls.value.filter((wall) => !moved.includes(wall));
  let target = grip;
  const follow = (end: Point) => (joins(end, grip) ? target : end);
  const reshaped = () =>
    moved.map((wall) => {
      const [a, b] = endsOf(wall);
      return { id: wall.id, ...between(follow(a), follow(b)) };
    });
  return edits.drag(
    (to, event) => {
      target = footing(toCells(to), event.altKey, others);
      return reshaped();
    },
    () => {
      const updates = reshaped();
      if (!joins(target, grip)) void edits.showUntil(updates, command("walls.update", { updates }));
    },
  );
}

function boxing(from: Point, adding: boolean): Stroke {
  const kept = adding ? chosen.value : [];
  let corners: Area = [from, from];
  return {
    move(to) {
      corners = [from, toCells(to)];
      showBox(corners);
    },
    end: () => choose([...kept, ...walls.value.filter((wall) => holds(corners, middleOf(wall)))]),
    clear() {
      showBox(null);
    },
  };
}

export function strokeWalls(from: Point, { altKey, shiftKey }: PointerEvent): Stroke {
  if (drawing.value && !shiftKey) return laying(from, altKey);
  takeKind(null);
  const grip = shiftKey ? undefined : endAt(from);
  return grip ? draggingEnd(grip) : boxing(from, shiftKey);
}

/** In parts that one command can hold. */
const inParts = <Item>(all: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(all.length / MOST_WALLS) }, (_, index) =>
    all.slice(index * MOST_WALLS, (index + 1) * MOST_WALLS),
  );

/** Says what to do about a selection that no message can hold. */
function explainSize(error: unknown): never {
  const tooLarge = error instanceof Refusal && error.code === "frame_too_large";
  throw tooLarge ? new Refusal("selection_too_large") : error;
}

function update(all: WallUpdate[]): Promise<unknown> {
  const parts = inParts(all).map((updates): Order => ({ name: "walls.update", args: { updates } }));
  return attempt(sendAll(parts).catch(explainSize));
}

/** With walls selected they become of this kind; with none, it is the next to be drawn. */
export function takeKind(kind: Kind | null): void {
  if (kind && chosen.value.length) {
    void update(chosen.value.map(({ id }) => ({ id, ...KINDS[kind].nature })));
    return;
  }
  batch(() => {
    setDrawing(kind);
    if (!kind) finish();
  });
}

function deleteChosen(): void {
  const all = chosen.value.map(({ id }) => id);
  if (!all.length) return;
  const commands = inParts(all).map((ids) => ({ name: "walls.delete", args: { ids } }));
  const done = t("wall.deleted", { count: all.length });
  void attempt(undoable("batch", { commands }, done).catch(explainSize));
}

function split(wall: WallView, { x, y }: Point): void {
  void attempt(command("wall.split", { id: wall.id, x, y }));
}

/** It ends a line that is being drawn, and splits a wall while selecting. */
export function doubleClickWalls(at: Point): void {
  const wall = wallAt(at);
  if (drawing.value) finish();
  else if (wall && !endAt(at)) split(wall, footing(at, false, [wall]));
}

/** `at` is where the selected wall was pointed at, if it was. */
export function wallActions(at?: Point): Action[] {
  const [first, second] = chosen.value;
  if (!first) return [];
  const sided = chosen.value.filter(({ way }) => way !== "both");
  const flip = () =>
    update(sided.map(({ id, way }) => ({ id, way: way === "left" ? "right" : "left" })));
  return offered(
    ...(first.state && !second ? doorActions({ id: first.id, state: first.state }) : []),
    sided.length > 0 && { icon: ArrowLeftRight, label: t("wall.flip"), run: flip },
    !second && {
      icon: Scissors,
      label: t(at ? "wall.split" : "wall.halve"),
      run: () => split(first, at ? footing(at, false, [first]) : middleOf(first)),
    },
    { icon: Trash2, label: t("delete"), run: deleteChosen },
  );
}

export function keyWalls({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if ((key === "Escape" || key === "Enter") && chain.value.length) finish();
  else if (key === "Escape" && chosen.value.length) choose([]);
  else if (key === "Delete" || key === "Backspace") deleteChosen();
  else if (key === "a" && (ctrlKey || metaKey)) {
    takeKind(null);
    choose(walls.value);
  } else return false;
  return true;
}
