/** The drawings, props or other objects that a tool has selected, and their unconfirmed changes. */

import type { RotatedBox } from "../geometry/boxes";
import { ARROWS } from "../geometry/points";
import type { Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { onScene } from "../state/currentScene";
import type { Drag } from "../state/kit";
import { optimisticEdits, withEdits } from "../state/optimisticEdits";
import { setTool } from "../state/uiState";
import { selectionAfterClick } from "../ui/multiSelect";
import { boxSelectDrag } from "./panAndSelectDrags";

type MapObject = Point & { id: string; scene: string; order: number };
type ObjectEdit = Partial<RotatedBox> & { id: string };

/** Returns the objects that are on the current scene, from the bottom up. */
export const stackedOnScene = <Item extends MapObject>(all: Record<string, Item>) =>
  onScene(all).sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));

export const objectEdits = optimisticEdits<ObjectEdit>();

/** Returns an object with its unconfirmed edits applied. */
export const withObjectEdits = <Item extends MapObject>(object: Item) =>
  withEdits(object, objectEdits.all.value);

const [selectedObjectIds, selectObjects] = createSignal<string[]>([]);

export { selectObjects };
export const isObjectSelected = ({ id }: MapObject) => selectedObjectIds.value.includes(id);

/** Activates a tool, and selects one object with it. */
export function selectWithTool(withTool: string, id: string): void {
  setTool(withTool);
  selectObjects([id]);
}

/** Selects a clicked object. With `adding` (Shift), it toggles it within the selection. */
export function selectOnClick(object: MapObject | undefined, adding: boolean): void {
  selectObjects(selectionAfterClick(selectedObjectIds.value, object?.id, adding));
}

/** Starts a box selection, except for a finger, which has no other way to pan. */
export function boxSelectObjects(
  from: Point,
  { shiftKey, pointerType }: PointerEvent,
  centres: (Point & { id: string })[],
): Drag | undefined {
  if (pointerType === "touch") return undefined;
  const kept = shiftKey ? selectedObjectIds.value : [];
  return boxSelectDrag(
    from,
    () => centres,
    (ids) => selectObjects([...kept, ...ids]),
  );
}

/** Returns the item of a list that has exactly one. */
export const onlyItem = <Item>(items: Item[]) => (items.length === 1 ? items[0] : undefined);

const NUDGE = 0.25;
/** Handles the keys that drawings and props share. Returns true if it was one of them. */
export function handleObjectKey(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  { all, selected }: Record<"all" | "selected", MapObject[]>,
  to: { move(offset: Point): unknown; remove(): unknown },
): boolean {
  const arrow = ARROWS.get(key.toLowerCase());
  if ((ctrlKey || metaKey) && key.toLowerCase() === "a") selectObjects(all.map(({ id }) => id));
  else if (!selected.length) return false;
  else if (arrow) to.move({ x: arrow.x * NUDGE, y: arrow.y * NUDGE });
  else if (key === "Delete" || key === "Backspace") to.remove();
  else if (key === "Escape") selectObjects([]);
  else return false;
  return true;
}
