/** The input handlers and commands for moving, resizing, turning and deleting props. */

import { boxContains, fromBoxSpace, type RotatedBox, toBoxSpace } from "../../geometry/boxes";
import { degrees, distance, heading, minus, movedBy, plus } from "../../geometry/points";
import { toCells, zoom } from "../../map/camera";
import {
  boxSelectObjects,
  isObjectSelected,
  objectEdits,
  onlyItem,
  selectObjects,
  selectOnClick,
  withObjectEdits,
} from "../../map/objectSelection";
import type { Point, PropUpdate, PropView } from "../../net/protocol";
import { command } from "../../net/server";
import { scene } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { attempt } from "../../ui/toasts";
import { sceneProps, selectedProps } from "./sceneProps";

/** How far above a prop its rotation handle is, in pixels. */
export const ROTATE_HANDLE_OFFSET = 26;
export const CORNERS = [-1, 1].flatMap((y) => [-1, 1].map((x) => ({ x, y })));
const [STEP, ANGLE_STEP, MIN_SIDE] = [0.25, 15, 0.1];

type Reshape = (to: Point, event: PointerEvent) => Partial<RotatedBox>;

const roundToStep = (value: number, step: number, free: boolean) =>
  free ? value : Math.round(value / step) * step;

/** Returns the topmost prop at a point, preferring those that are not locked. */
export function propAt(at: Point): PropView | undefined {
  const under = sceneProps.value.map(withObjectEdits).filter((prop) => boxContains(prop, at));
  return under.findLast(({ locked }) => !locked) ?? under.at(-1);
}

export async function changeProps(updates: PropUpdate[]): Promise<void> {
  if (updates.length) await objectEdits.showUntil(updates, command("props.update", { updates }));
}

export const unlockedProps = (props: PropView[]) => props.filter(({ locked }) => !locked);

/** Returns the unlocked props, or all if all are locked, so that the server says why it refuses. */
export const editableProps = (props: PropView[]) =>
  unlockedProps(props).length ? unlockedProps(props) : props;

export const removeProps = (props: PropView[]) =>
  attempt(command("props.delete", { ids: editableProps(props).map(({ id }) => id) }));

export async function duplicateProps(props: PropView[]): Promise<void> {
  const copies = props.flatMap(({ id, order, masked, picture, ...rest }) =>
    picture ? { ...rest, ...plus(rest, { x: 0.5, y: 0.5 }), picture, locked: false } : [],
  );
  const made = copies.length > 0 && (await attempt(command("props.create", { props: copies })));
  if (made) selectObjects(made.ids);
}

function moveProp(prop: PropView, from: Point): Reshape {
  return (to, { altKey }) => {
    const { grid, grid_x = 0, grid_y = 0 } = scene.value ?? {};
    const { x, y } = plus(prop, minus(to, from));
    const free = altKey || grid !== "square";
    return {
      x: grid_x + roundToStep(x - grid_x, STEP, free),
      y: grid_y + roundToStep(y - grid_y, STEP, free),
    };
  };
}

function rotateProp(prop: PropView): Reshape {
  return (to, { altKey }) => ({
    angle: roundToStep(degrees(heading(prop, to)) + 450, ANGLE_STEP, altKey) % 360,
  });
}

/** Resizes a prop by one corner, while the opposite one stays where it is. */
function resizeProp(prop: PropView, corner: Point): Reshape {
  return (to, { altKey, shiftKey }) => {
    const { x, y } = toBoxSpace(prop, to);
    const side = (length: number) => Math.max(roundToStep(length, STEP, altKey), STEP);
    let [width, height] = [x * corner.x + prop.width / 2, y * corner.y + prop.height / 2];
    if (shiftKey) [width, height] = [side(width), side(height)];
    else {
      const longest = Math.max(prop.width, prop.height);
      const scale = side((longest * (width + height)) / (prop.width + prop.height)) / longest;
      width = Math.max(prop.width * scale, MIN_SIDE);
      height = Math.max(prop.height * scale, MIN_SIDE);
    }
    const shift = {
      x: (corner.x * (width - prop.width)) / 2,
      y: (corner.y * (height - prop.height)) / 2,
    };
    return { ...fromBoxSpace(prop, shift), width, height };
  };
}

function handleAt(prop: PropView, at: Point, pixels: number): Reshape | undefined {
  const [place, reach] = [toBoxSpace(prop, at), pixels / zoom.value];
  const [across, down] = [prop.width / 2, prop.height / 2];
  // The middle of a small prop must remain to move it by.
  const isNear = (handle: Point) =>
    distance(place, handle) < Math.min(reach, Math.hypot(place.x, place.y));
  if (isNear({ x: 0, y: -down - ROTATE_HANDLE_OFFSET / zoom.value })) return rotateProp(prop);
  const corner = CORNERS.find(({ x, y }) => isNear({ x: x * across, y: y * down }));
  return corner && resizeProp(prop, corner);
}

/** Starts the drag that a press calls for: turning, resizing, moving or box selection. */
export function dragProps(from: Point, event: PointerEvent): Drag | undefined {
  const [selected, pixels] = [
    unlockedProps(selectedProps.value),
    event.pointerType === "touch" ? 22 : 11,
  ];
  const alone = onlyItem(selectedProps.value) && onlyItem(selected);
  const handle = alone && handleAt(alone, from, pixels);
  const prop = handle
    ? alone
    : (selected.findLast((candidate) => boxContains(candidate, from)) ?? propAt(from));
  if (!prop || (prop.locked && event.shiftKey))
    return boxSelectObjects(from, event, unlockedProps(sceneProps.value));
  if (prop.locked) return undefined;
  if (!isObjectSelected(prop)) selectOnClick(prop, event.shiftKey);
  const others = unlockedProps(selectedProps.value).filter(({ id }) => id !== prop.id);
  const reshape = handle ?? moveProp(prop, from);
  return objectEdits.drag((screen, event) => {
    const layout = reshape(toCells(screen), event);
    const offset = minus({ ...prop, ...layout }, prop);
    return [{ id: prop.id, ...layout }, ...movedBy(others, offset)];
  }, changeProps);
}
