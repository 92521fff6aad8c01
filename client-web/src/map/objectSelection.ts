/** The drawings, props or other objects that a tool has selected, and their unconfirmed changes. */

import type { Box } from "../geometry/boxes";
import { ARROWS, plus } from "../geometry/points";
import type { Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { sceneId } from "../state/currentScene";
import type { Drag } from "../state/kit";
import { optimisticEdits, withEdits } from "../state/optimisticEdits";
import { setTool } from "../state/uiState";
import { boxSelectDrag } from "./dragStrokes";

type MapObject = Point & { id: string; scene: string; order: number };
type ObjectEdit = Partial<Box> & { id: string };

/** From the bottom up. */
export const stackedOnScene = <One extends MapObject>(all: Record<string, One>) =>
  Object.values(all)
    .filter(({ scene }) => scene === sceneId.value)
    .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));

export const objectEdits = optimisticEdits<ObjectEdit>();

/** Gives a thing as it will be if all goes well. */
export const withObjectEdits = <One extends MapObject>(thing: One) =>
  withEdits(thing, objectEdits.all.value);

const [selectedObjectIds, selectObjects] = createSignal<string[]>([]);

export { selectObjects };
export const isObjectSelected = ({ id }: MapObject) => selectedObjectIds.value.includes(id);

export function selectWithTool(withTool: string, id: string): void {
  setTool(withTool);
  selectObjects([id]);
}

/** With Shift, a click adds to the selection or takes from it. */
export function selectOnClick(thing: MapObject | undefined, adding: boolean): void {
  const others = adding ? selectedObjectIds.value.filter((id) => id !== thing?.id) : [];
  selectObjects(thing && !(adding && isObjectSelected(thing)) ? [...others, thing.id] : others);
}

/** A finger has no other way to pan, so it draws no box. */
export function boxSelectObjects(
  from: Point,
  { shiftKey, pointerType }: PointerEvent,
  middles: (Point & { id: string })[],
): Drag | undefined {
  if (pointerType === "touch") return undefined;
  const kept = shiftKey ? selectedObjectIds.value : [];
  return boxSelectDrag(
    from,
    () => middles,
    (ids) => selectObjects([...kept, ...ids]),
  );
}

export const onlyItem = <One>(some: One[]) => (some.length === 1 ? some[0] : undefined);

export const movedBy = (some: MapObject[], way: Point) =>
  some.map((one) => ({ id: one.id, ...plus(one, way) }));

const NUDGE = 0.25;
/** The keys that do the same to drawings and to props. True if it was one of them. */
export function handleObjectKey(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  { all, chosen }: Record<"all" | "chosen", MapObject[]>,
  to: { move(way: Point): unknown; remove(): unknown },
): boolean {
  const arrow = ARROWS.get(key);
  if ((ctrlKey || metaKey) && key.toLowerCase() === "a") selectObjects(all.map(({ id }) => id));
  else if (!chosen.length) return false;
  else if (arrow) to.move({ x: arrow.x * NUDGE, y: arrow.y * NUDGE });
  else if (key === "Delete" || key === "Backspace") to.remove();
  else if (key === "Escape") selectObjects([]);
  else return false;
  return true;
}
