/** The state and input handlers for drawing, selecting and editing walls. */

import { batch, computed, signal } from "@preact/signals";
import { ArrowLeftRight, Scissors, Trash2 } from "lucide";
import { type Area, areaContains, distance } from "../../geometry/points";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import { showSelectionBox } from "../../map/DragGuideLayer";
import { coincide, pickRadius } from "../../map/snapping";
import { type CommandCall, sendAll } from "../../net/commandBatches";
import type { Point, WallUpdate, WallView } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { selectionAfterClick } from "../../ui/multiSelect";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";
import { doorActions } from "./doors";
import {
  endsOf,
  midpointOf,
  type Segment,
  snapWallPoint,
  WALL_KINDS,
  type WallKind,
  wallAt,
  wallEndAt,
  walls,
} from "./kindsAndHitTests";

/** The most walls that one command may carry. */
const MAX_WALLS = 2000;

/** The kind being drawn, or null while selecting. */
const [drawnKind, setDrawnKind] = createSignal<WallKind | null>("wall");
/** The corners of the line being drawn. Its walls are made as they are clicked. */
const [chain, setChain] = createSignal<Point[]>([]);
const edits = optimisticEdits<Segment & { id?: string }>();
/** The walls being dragged or awaiting the server's answer. One with an id replaces that wall. */
export const unconfirmedWalls = edits.all;
export { chain, drawnKind };

const selectedWallIds = signal<ReadonlySet<string>>(new Set());
export const selectedWalls = computed(() =>
  walls.value.filter(({ id }) => selectedWallIds.value.has(id)),
);

export function selectWalls(selection: WallView[]): void {
  selectedWallIds.value = new Set(selection.map(({ id }) => id));
}

export const finishChain = () => setChain([]);

const between = (a: Point, b: Point): Segment => ({ x1: a.x, y1: a.y, x2: b.x, y2: b.y });

function createWall(from: Point, to: Point): void {
  const [scene, kind, segment] = [sceneId.value, drawnKind.value, between(from, to)];
  if (!scene || !kind || coincide(from, to)) return;
  void edits.showUntil(
    [segment],
    command("wall.create", { scene, ...segment, ...WALL_KINDS[kind].traits }),
  );
}

/**
 * Returns where a click would put the next corner. It also snaps to the line's first corner, whose
 * wall may not have arrived yet.
 */
export function nextCorner(at: Point, free: boolean): Point {
  const [first] = chain.value;
  return first && !free && distance(first, at) < pickRadius() ? first : snapWallPoint(at, free);
}

export function clickWalls(at: Point, { altKey, shiftKey }: PointerEvent): void {
  if (drawnKind.value) {
    const [corner, last] = [nextCorner(at, altKey), chain.value.at(-1)];
    if (last) createWall(last, corner);
    const closes = [chain.value[0], last].some((end) => end && coincide(end, corner));
    const single = last && WALL_KINDS[drawnKind.value].traits.door;
    setChain(closes || single ? [] : [...chain.value, corner]);
    return;
  }
  selectWalls(selectionAfterClick(selectedWalls.value, wallAt(at), shiftKey));
}

function drawWallDrag(from: Point, free: boolean): Drag {
  const start = snapWallPoint(from, free);
  let end = start;
  finishChain();
  return edits.drag(
    (to, event) => {
      end = snapWallPoint(toCells(to), event.altKey);
      return [between(start, end)];
    },
    () => createWall(start, end),
  );
}

function moveEndDrag(corner: Point): Drag {
  const touching = walls.value.filter((wall) => endsOf(wall).some((end) => coincide(end, corner)));
  // Selecting some of the walls that meet there is the way to part them from the others.
  const selected = touching.filter(({ id }) => selectedWallIds.value.has(id));
  const moved = selected.length ? selected : touching;
  const others = walls.value.filter((wall) => !moved.includes(wall));
  let target = corner;
  const follow = (end: Point) => (coincide(end, corner) ? target : end);
  const reshaped = () =>
    moved.map((wall) => {
      const [a, b] = endsOf(wall);
      return { id: wall.id, ...between(follow(a), follow(b)) };
    });
  return edits.drag(
    (to, event) => {
      target = snapWallPoint(toCells(to), event.altKey, others);
      return reshaped();
    },
    () => {
      const updates = reshaped();
      if (!coincide(target, corner))
        void edits.showUntil(updates, command("walls.update", { updates }));
    },
  );
}

function boxSelectWalls(from: Point, adding: boolean): Drag {
  const kept = adding ? selectedWalls.value : [];
  let corners: Area = [from, from];
  return {
    move(to) {
      corners = [from, toCells(to)];
      showSelectionBox(corners);
    },
    end: () =>
      selectWalls([
        ...kept,
        ...walls.value.filter((wall) => areaContains(corners, midpointOf(wall))),
      ]),
    clear() {
      showSelectionBox(null);
    },
  };
}

export function dragWalls(from: Point, { altKey, shiftKey }: PointerEvent): Drag {
  if (drawnKind.value && !shiftKey) return drawWallDrag(from, altKey);
  applyWallKind(null);
  const corner = shiftKey ? undefined : wallEndAt(from);
  return corner ? moveEndDrag(corner) : boxSelectWalls(from, shiftKey);
}

/** Splits a list into parts that one command can hold. */
const inParts = <Item>(all: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(all.length / MAX_WALLS) }, (_, index) =>
    all.slice(index * MAX_WALLS, (index + 1) * MAX_WALLS),
  );

/** Turns the refusal of an oversized message into one that says to select fewer walls. */
function explainSize(error: unknown): never {
  const tooLarge = error instanceof Refusal && error.code === "frame_too_large";
  throw tooLarge ? new Refusal("selection_too_large") : error;
}

function update(all: WallUpdate[]): Promise<unknown> {
  const parts = inParts(all).map(
    (updates): CommandCall => ({ name: "walls.update", args: { updates } }),
  );
  return attempt(sendAll(parts).catch(explainSize));
}

/** Changes the selected walls to this kind or, with none selected, draws it next. Null selects. */
export function applyWallKind(kind: WallKind | null): void {
  if (kind && selectedWalls.value.length) {
    void update(selectedWalls.value.map(({ id }) => ({ id, ...WALL_KINDS[kind].traits })));
    return;
  }
  batch(() => {
    setDrawnKind(kind);
    if (!kind) finishChain();
  });
}

function deleteSelected(): void {
  const all = selectedWalls.value.map(({ id }) => id);
  if (!all.length) return;
  const commands = inParts(all).map((ids) => ({ name: "walls.delete", args: { ids } }));
  const done = t("wall.deleted", { count: all.length });
  void attempt(sendUndoable("batch", { commands }, done).catch(explainSize));
}

function split(wall: WallView, { x, y }: Point): void {
  void attempt(command("wall.split", { id: wall.id, x, y }));
}

/** Ends the line being drawn or, while selecting, splits a wall. */
export function doubleClickWalls(at: Point): void {
  const wall = wallAt(at);
  if (drawnKind.value) finishChain();
  else if (wall && !wallEndAt(at)) split(wall, snapWallPoint(at, false, [wall]));
}

/** Returns the menu items for the selected walls. `at` is the point clicked, if there was one. */
export function wallActions(at?: Point): MenuItem[] {
  const [first, second] = selectedWalls.value;
  if (!first) return [];
  const sided = selectedWalls.value.filter(({ way }) => way !== "both");
  const flip = () =>
    update(sided.map(({ id, way }) => ({ id, way: way === "left" ? "right" : "left" })));
  return menuItems(
    ...(first.state && !second ? doorActions({ id: first.id, state: first.state }) : []),
    sided.length > 0 && { icon: ArrowLeftRight, label: t("wall.flip"), run: flip },
    !second && {
      icon: Scissors,
      label: t(at ? "wall.split" : "wall.halve"),
      run: () => split(first, at ? snapWallPoint(at, false, [first]) : midpointOf(first)),
    },
    { icon: Trash2, label: t("delete"), run: deleteSelected },
  );
}

export function keyWalls({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if ((key === "Escape" || key === "Enter") && chain.value.length) finishChain();
  else if (key === "Escape" && selectedWalls.value.length) selectWalls([]);
  else if (key === "Delete" || key === "Backspace") deleteSelected();
  else if (key === "a" && (ctrlKey || metaKey)) {
    applyWallKind(null);
    selectWalls(walls.value);
  } else return false;
  return true;
}
