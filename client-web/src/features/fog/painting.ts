/** Painting fog by hand. */

import { distance } from "../../geometry/points";
import { toCells } from "../../map/camera";
import { grasp, joins, onGrid } from "../../map/snapping";
import type { FogPaint, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Stroke } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";

export type Daub = Pick<FogPaint, "points" | "radius">;

/** As many as one command may carry. */
const MOST_POINTS = 500;

const [implement, setImplement] = createSignal<"brush" | "rectangle" | "polygon">("brush");
export const [hiding, setHiding] = createSignal(true);
/** In cells. */
export const [brushWidth, setBrushWidth] = createSignal(2);
/** Of the polygon being clicked. */
const [corners, setCorners] = createSignal<Point[]>([]);
const daubs = optimisticEdits<Daub>();
/** The daubs whose answer is awaited, and the one being painted. */
export const unconfirmedDaubs = daubs.all;
export { corners, implement };

async function paint(daub: Daub): Promise<void> {
  if (!sceneId.value) return;
  const every = Math.ceil(daub.points.length / (MOST_POINTS - 1));
  const points = daub.points.filter((_, at, all) => at % every === 0 || at === all.length - 1);
  await daubs.showUntil(
    [daub],
    command("fog.paint", { ...daub, points, scene: sceneId.value, hide: hiding.value }),
  );
}

export function closePolygon(): void {
  const points = corners.value;
  setCorners([]);
  if (points.length > 2) void paint({ points });
}

export function clickFog(at: Point, { altKey }: PointerEvent): void {
  if (implement.value === "brush") void paint({ points: [at], radius: brushWidth.value / 2 });
  if (implement.value !== "polygon") return;
  const [corner, first, last] = [onGrid(at, altKey), corners.value[0], corners.value.at(-1)];
  const closes = [first, last].some(
    (end) => end && (joins(end, corner) || distance(end, at) < grasp()),
  );
  if (!closes) setCorners([...corners.value, corner]);
  else if (corners.value.length > 2) closePolygon();
}

export function strokeFog(from: Point, { altKey }: PointerEvent): Stroke | undefined {
  if (implement.value === "polygon") return undefined;
  const [radius, path, start] = [brushWidth.value / 2, [from], onGrid(from, altKey)];
  function brushed(at: Point): Daub {
    if (distance(path.at(-1) ?? from, at) > radius / 4) path.push(at);
    return { points: [...path, at], radius };
  }
  function framed({ x, y }: Point): Daub[] {
    const points = [start, { x, y: start.y }, { x, y }, { x: start.x, y }];
    return x === start.x || y === start.y ? [] : [{ points }];
  }
  return daubs.drag(
    (to, event) => {
      const at = toCells(to);
      return implement.value === "brush" ? [brushed(at)] : framed(onGrid(at, event.altKey));
    },
    ([daub]) => paint(daub),
  );
}

export function keyFog({ key }: KeyboardEvent): boolean {
  if (!corners.value.length) return false;
  if (key === "Enter") closePolygon();
  else if (key === "Escape") setCorners([]);
  else if (key === "Backspace" || key === "Delete") setCorners(corners.value.slice(0, -1));
  else return false;
  return true;
}

export const dropPolygon = () => setCorners([]);

export function takeImplement(name: typeof implement.value): void {
  setImplement(name);
  dropPolygon();
}
