/** The state and input handlers for painting fog with a brush, a rectangle or a polygon. */

import { distance, rectangle } from "../../geometry/points";
import { toCells } from "../../map/camera";
import { coincide, pickRadius, snapToGrid } from "../../map/snapping";
import type { FogPaint, Point } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { sceneId } from "../../state/currentScene";
import type { Drag } from "../../state/kit";
import { optimisticEdits } from "../../state/optimisticEdits";

/** One painted shape: a brush's path if it has a radius, and otherwise a polygon. */
export type FogStroke = Pick<FogPaint, "points" | "radius">;

/** The most points that one command may carry. */
const MAX_POINTS = 500;

const [fogMode, setMode] = createSignal<"brush" | "rectangle" | "polygon">("brush");
/** Whether painting adds fog, rather than removing it. */
export const [paintHides, setPaintHides] = createSignal(true);
/** The brush's diameter, in cells. */
export const [brushWidth, setBrushWidth] = createSignal(2);
/** The corners clicked so far of the polygon being drawn. */
const [polygonCorners, setPolygonCorners] = createSignal<Point[]>([]);
const strokes = optimisticEdits<FogStroke>();
/** The strokes whose answer is awaited, and the one being painted. */
export const unconfirmedStrokes = strokes.all;
export { fogMode, polygonCorners };

async function paint(stroke: FogStroke): Promise<void> {
  if (!sceneId.value) return;
  const every = Math.ceil(stroke.points.length / (MAX_POINTS - 1));
  const points = stroke.points.filter((_, at, all) => at % every === 0 || at === all.length - 1);
  await strokes.showUntil(
    [stroke],
    command("fog.paint", { ...stroke, points, scene: sceneId.value, hide: paintHides.value }),
  );
}

export function closePolygon(): void {
  const points = polygonCorners.value;
  setPolygonCorners([]);
  if (points.length > 2) void paint({ points });
}

export function clickFog(at: Point, { altKey }: PointerEvent): void {
  if (fogMode.value === "brush") void paint({ points: [at], radius: brushWidth.value / 2 });
  if (fogMode.value !== "polygon") return;
  const [corner, corners] = [snapToGrid(at, altKey), polygonCorners.value];
  const closes = [corners[0], corners.at(-1)].some(
    (end) => end && (coincide(end, corner) || distance(end, at) < pickRadius()),
  );
  if (!closes) setPolygonCorners([...corners, corner]);
  else if (corners.length > 2) closePolygon();
}

export function dragFog(from: Point, { altKey }: PointerEvent): Drag | undefined {
  if (fogMode.value === "polygon") return undefined;
  const [radius, path, start] = [brushWidth.value / 2, [from], snapToGrid(from, altKey)];
  function brushed(at: Point): FogStroke {
    if (distance(path.at(-1) ?? from, at) > radius / 4) path.push(at);
    return { points: [...path, at], radius };
  }
  function framed(end: Point): FogStroke[] {
    return end.x === start.x || end.y === start.y ? [] : [{ points: rectangle(start, end) }];
  }
  return strokes.drag(
    (to, event) => {
      const at = toCells(to);
      return fogMode.value === "brush" ? [brushed(at)] : framed(snapToGrid(at, event.altKey));
    },
    ([stroke]) => paint(stroke),
  );
}

export function keyFog({ key }: KeyboardEvent): boolean {
  if (!polygonCorners.value.length) return false;
  if (key === "Enter") closePolygon();
  else if (key === "Escape") setPolygonCorners([]);
  else if (key === "Backspace" || key === "Delete")
    setPolygonCorners(polygonCorners.value.slice(0, -1));
  else return false;
  return true;
}

export const cancelPolygon = () => setPolygonCorners([]);

export function setFogMode(name: typeof fogMode.value): void {
  setMode(name);
  cancelPolygon();
}
