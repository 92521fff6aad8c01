/** The geometry of drawings, in cells. The server cuts them by the same measures. */

import { boxContains, type RotatedBox } from "../../geometry/boxes";
import { clamp } from "../../geometry/grid";
import { distance, heading, plus, pointAtAngle, pointsOf } from "../../geometry/points";
import type { DrawingView, Point } from "../../net/protocol";

export const LINE_HEIGHT = 1.2;
const LETTER_WIDTH = 0.55;
const ELLIPSE_CORNERS = 96;
const BARB_ANGLE = 0.5;

const corners = (a: Point, b: Point) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

export const isClosed = ({ figure, filled }: DrawingView) =>
  filled || figure === "rectangle" || figure === "ellipse";

/** Returns a drawing's line, relative to its `x` and `y`. That of a text is the box around it. */
export function outline({ figure, path, width, text, size }: DrawingView): Point[] {
  const points = pointsOf(path);
  const [a = { x: 0, y: 0 }, b = a] = points;
  if (figure === "rectangle") return corners(a, b);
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
  return corners({ x: -x, y: -y }, { x, y });
}

export function boundsOf(drawing: DrawingView): RotatedBox {
  const points = outline(drawing);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - left, Math.max(...ys) - top];
  return {
    x: drawing.x + left + across / 2,
    y: drawing.y + top + down / 2,
    width: across + drawing.width,
    height: down + drawing.width,
    angle: 0,
  };
}

function distanceToSegment(at: Point, a: Point, b: Point): number {
  const direction = plus(b, a, -1);
  const along =
    ((at.x - a.x) * direction.x + (at.y - a.y) * direction.y) /
    (direction.x ** 2 + direction.y ** 2 || 1);
  return distance(at, plus(a, direction, clamp(along, 0, 1)));
}

const sides = (points: Point[], closed: boolean) =>
  points.map((a, index) => [a, points[index + 1] ?? (closed ? points[0] : a) ?? a] as const);

/** Whether a drawing's line passes within `reach` of a point. All of a text counts as line. */
export function lineIsNear(drawing: DrawingView, place: Point, reach: number): boolean {
  if (drawing.figure === "text") return boxContains(boundsOf(drawing), place);
  const at = plus(place, drawing, -1);
  return sides(outline(drawing), isClosed(drawing)).some(
    ([a, b]) => distanceToSegment(at, a, b) <= reach + drawing.width / 2,
  );
}

export function fillContains(drawing: DrawingView, place: Point): boolean {
  const { x, y } = plus(place, drawing, -1);
  const crossed = sides(drawing.filled ? outline(drawing) : [], true).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}

/** Simplifies a path by Douglas-Peucker: no point left out is further than `tolerance` from it. */
export function simplifyPath(points: Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return points;
  let [split, furthest] = [0, tolerance];
  for (const [index, point] of points.entries()) {
    const gap = distanceToSegment(point, first, last);
    if (gap > furthest) [split, furthest] = [index, gap];
  }
  if (!split) return [first, last];
  const start = simplifyPath(points.slice(0, split + 1), tolerance);
  return [...start, ...simplifyPath(points.slice(split), tolerance).slice(1)];
}
