/** The server's shapes, as paths for a 2D canvas. */
import { type Area, distance, pointsOf } from "../../geometry/points";
import type { Point, SightView } from "../../net/protocol";

export type Shape = SightView["veil"];

interface Outline {
  path: Path2D;
  area: Area;
}

/** Each shape is grown by this, in cells: walls then show their face, and neighbours no seam. */
const BLEED = 0.07;

const outlineCache = new WeakMap<Shape, Outline>();

/** Holes wind the other way, so that the nonzero rule unites any number of outlines. */
function corners(ring: number[], hole: boolean): Point[] {
  const points = pointsOf(ring);
  const twiceArea = points.reduce((sum, to, at) => {
    const from = points.at(at - 1) ?? to;
    return sum + from.x * to.y - from.y * to.x;
  }, 0);
  return twiceArea < 0 === hole ? points : points.reverse();
}

function outward(from: Point, to: Point, bleed: number): Point {
  const share = bleed / (distance(from, to) || 1);
  return { x: (to.y - from.y) * share, y: (from.x - to.x) * share };
}

function trace(path: Path2D, points: Point[], bleed: number): void {
  for (const [at, corner] of points.entries()) {
    const before = outward(points.at(at - 1) ?? corner, corner, bleed);
    const after = outward(corner, points[(at + 1) % points.length] ?? corner, bleed);
    path[at ? "lineTo" : "moveTo"](corner.x + before.x, corner.y + before.y);
    // At an inner corner the two edges cross; by way of the corner, their loop stays inside.
    if (before.x * after.y < before.y * after.x) path.lineTo(corner.x, corner.y);
    path.lineTo(corner.x + after.x, corner.y + after.y);
  }
  path.closePath();
}

export function exactPath(shape: Shape): Path2D {
  const path = new Path2D();
  for (const polygon of shape)
    for (const [place, ring] of polygon.entries()) trace(path, corners(ring, place > 0), 0);
  return path;
}

export function outlineOf(shape: Shape): Outline {
  let outline = outlineCache.get(shape);
  if (outline) return outline;
  const [low, high] = [
    { x: Infinity, y: Infinity },
    { x: -Infinity, y: -Infinity },
  ];
  outline = { path: new Path2D(), area: [low, high] };
  for (const polygon of shape) {
    for (const [place, ring] of polygon.entries()) {
      const points = corners(ring, place > 0);
      trace(outline.path, points, BLEED);
      for (const { x, y } of points) {
        [low.x, low.y] = [Math.min(low.x, x - BLEED), Math.min(low.y, y - BLEED)];
        [high.x, high.y] = [Math.max(high.x, x + BLEED), Math.max(high.y, y + BLEED)];
      }
    }
  }
  outlineCache.set(shape, outline);
  return outline;
}
