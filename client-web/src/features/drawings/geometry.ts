/** The geometry of drawings, in cells. The server cuts them by the same measures. */

import { boxContains, type RotatedBox } from "../../geometry/boxes";
import {
  areaAround,
  distance,
  heading,
  midpoint,
  minus,
  nearestOnSegment,
  plus,
  pointAtAngle,
  pointsOf,
  polygonContains,
  rectangle,
} from "../../geometry/points";
import type { DrawingView, Point } from "../../net/protocol";

export const LINE_HEIGHT = 1.2;
const LETTER_WIDTH = 0.55;
const ELLIPSE_CORNERS = 96;
const BARB_ANGLE = 0.5;

export const isClosed = ({ figure, filled }: DrawingView) =>
  filled || figure === "rectangle" || figure === "ellipse";

/** Returns a drawing's line, relative to its `x` and `y`. That of a text is the box around it. */
export function outline({ figure, path, width, text, size }: DrawingView): Point[] {
  const points = pointsOf(path);
  const [a = { x: 0, y: 0 }, b = a] = points;
  if (figure === "rectangle") return rectangle(a, b);
  if (figure === "ellipse") {
    return Array.from({ length: ELLIPSE_CORNERS }, (_, step) => {
      const unit = pointAtAngle({ x: 1, y: 1 }, (2 * Math.PI * step) / ELLIPSE_CORNERS, 1);
      return { x: a.x + ((b.x - a.x) * unit.x) / 2, y: a.y + ((b.y - a.y) * unit.y) / 2 };
    });
  }
  if (figure === "arrow") {
    const barb = (turn: number) => pointAtAngle(b, heading(b, a) + turn, 0.2 + 2.5 * width);
    return [a, b, barb(-BARB_ANGLE), b, barb(BARB_ANGLE)];
  }
  if (figure !== "text") return points;
  const lines = text.split("\n");
  const x = (Math.max(...lines.map((line) => line.length)) * LETTER_WIDTH * size) / 2;
  const y = (lines.length * LINE_HEIGHT * size) / 2;
  return rectangle({ x: -x, y: -y }, { x, y });
}

export function boundsOf(drawing: DrawingView): RotatedBox {
  const area = areaAround(outline(drawing), drawing.width / 2);
  const size = minus(area[1], area[0]);
  return { ...plus(drawing, midpoint(...area)), width: size.x, height: size.y, angle: 0 };
}

const distanceToSegment = (at: Point, segment: readonly [Point, Point]) =>
  distance(at, nearestOnSegment(segment, at));

const sides = (points: Point[], closed: boolean) =>
  points.map((a, index) => [a, points[index + 1] ?? (closed ? points[0] : a) ?? a] as const);

/** Whether a drawing's line passes within `reach` of a point. All of a text counts as line. */
export function lineIsNear(drawing: DrawingView, place: Point, reach: number): boolean {
  if (drawing.figure === "text") return boxContains(boundsOf(drawing), place);
  const at = minus(place, drawing);
  return sides(outline(drawing), isClosed(drawing)).some(
    (side) => distanceToSegment(at, side) <= reach + drawing.width / 2,
  );
}

export const fillContains = (drawing: DrawingView, place: Point) =>
  drawing.filled && polygonContains(outline(drawing), minus(place, drawing));

/** Simplifies a path by Douglas-Peucker: no point left out is further than `tolerance` from it. */
export function simplifyPath(points: Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return points;
  let [split, furthest] = [0, tolerance];
  for (const [index, point] of points.entries()) {
    const gap = distanceToSegment(point, [first, last]);
    if (gap > furthest) [split, furthest] = [index, gap];
  }
  if (!split) return [first, last];
  const start = simplifyPath(points.slice(0, split + 1), tolerance);
  return [...start, ...simplifyPath(points.slice(split), tolerance).slice(1)];
}
