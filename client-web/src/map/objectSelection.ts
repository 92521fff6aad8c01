/** The drawings, props or other objects that a tool has selected, and their unconfirmed changes. */

import type { Box } from "../geometry/boxes";
import { ARROWS, plus } from "../geometry/points";
import type { Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { sceneId } from "../state/currentScene";
import type { Stroke } from "../state/kit";
import { optimisticEdits, withEdits } from "../state/optimisticEdits";
import { takeTool } from "../state/uiState";
import { boxingAmong } from "./dragStrokes";

type Thing = Point & { id: string; scene: string; order: number };
type Trial = Partial<Box> & { id: string };

/** From the bottom up. */
export const stackedOnScene = <One extends Thing>(all: Record<string, One>) =>
  Object.values(all)
    .filter(({ scene }) => scene === sceneId.value)
    .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));

export const objectEdits = optimisticEdits<Trial>();

/** Gives a thing as it will be if all goes well. */
export const expected = <One extends Thing>(thing: One) => withEdits(thing, objectEdits.all.value);

const [chosenIds, chooseObjects] = createSignal<string[]>([]);

export { chooseObjects };
export const isChosen = ({ id }: Thing) => chosenIds.value.includes(id);

export function choose(withTool: string, id: string): void {
  takeTool(withTool);
  chooseObjects([id]);
}

/** With Shift, a click adds to the selection or takes from it. */
export function pick(thing: Thing | undefined, adding: boolean): void {
  const others = adding ? chosenIds.value.filter((id) => id !== thing?.id) : [];
  chooseObjects(thing && !(adding && isChosen(thing)) ? [...others, thing.id] : others);
}

/** A finger has no other way to pan, so it draws no box. */
export function gathering(
  from: Point,
  { shiftKey, pointerType }: PointerEvent,
  middles: (Point & { id: string })[],
): Stroke | undefined {
  if (pointerType === "touch") return undefined;
  const kept = shiftKey ? chosenIds.value : [];
  return boxingAmong(
    from,
    () => middles,
    (ids) => chooseObjects([...kept, ...ids]),
  );
}

export const sole = <One>(some: One[]) => (some.length === 1 ? some[0] : undefined);

export const shifted = (some: Thing[], way: Point) =>
  some.map((one) => ({ id: one.id, ...plus(one, way) }));

const NUDGE = 0.25;
/** The keys that do the same to drawings and to props. True if it was one of them. */
export function handleKey(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  { all, chosen }: Record<"all" | "chosen", Thing[]>,
  to: { move(way: Point): unknown; remove(): unknown },
): boolean {
  const arrow = ARROWS.get(key);
  if ((ctrlKey || metaKey) && key.toLowerCase() === "a") chooseObjects(all.map(({ id }) => id));
  else if (!chosen.length) return false;
  else if (arrow) to.move({ x: arrow.x * NUDGE, y: arrow.y * NUDGE });
  else if (key === "Delete" || key === "Backspace") to.remove();
  else if (key === "Escape") chooseObjects([]);
  else return false;
  return true;
}
