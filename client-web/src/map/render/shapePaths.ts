/** Converts the server's polygons to paths for a 2D canvas. */

import { type Area, areaAround, distance, pointsOf } from "../../geometry/points";
import type { Point, SightView } from "../../net/protocol";

export type Shape = SightView["veil"];

interface Outline {
  path: Path2D;
  area: Area;
}

/** Each shape is grown by this, in cells: walls then show their face, and neighbours no seam. */
const BLEED = 0.07;

const outlineCache = new WeakMap<Shape, Outline>();

/** Returns a ring's points. Holes wind the other way, so that the nonzero rule unites outlines. */
function corners(ring: number[], hole: boolean): Point[] {
  const points = pointsOf(ring);
  const twiceArea = points.reduce((sum, to, index) => {
    const from = points.at(index - 1) ?? to;
    return sum + from.x * to.y - from.y * to.x;
  }, 0);
  return twiceArea < 0 === hole ? points : points.reverse();
}

const ringsOf = (shape: Shape) =>
  shape.flatMap((polygon) => polygon.map((ring, index) => corners(ring, index > 0)));

function outward(from: Point, to: Point, bleed: number): Point {
  const share = bleed / (distance(from, to) || 1);
  return { x: (to.y - from.y) * share, y: (from.x - to.x) * share };
}

function trace(rings: Point[][], bleed: number): Path2D {
  const path = new Path2D();
  for (const points of rings) {
    for (const [index, corner] of points.entries()) {
      const before = outward(points.at(index - 1) ?? corner, corner, bleed);
      const after = outward(corner, points[(index + 1) % points.length] ?? corner, bleed);
      path[index ? "lineTo" : "moveTo"](corner.x + before.x, corner.y + before.y);
      // At an inner corner the two edges cross; by way of the corner, their loop stays inside.
      if (before.x * after.y < before.y * after.x) path.lineTo(corner.x, corner.y);
      path.lineTo(corner.x + after.x, corner.y + after.y);
    }
    path.closePath();
  }
  return path;
}

/** Returns a shape's path, without the bleed. */
export const exactPath = (shape: Shape) => trace(ringsOf(shape), 0);

/** Returns a shape's path grown by the bleed, and its bounds. Both are cached. */
export function outlineOf(shape: Shape): Outline {
  let outline = outlineCache.get(shape);
  if (outline) return outline;
  const rings = ringsOf(shape);
  outline = { path: trace(rings, BLEED), area: areaAround(rings.flat(), BLEED) };
  outlineCache.set(shape, outline);
  return outline;
}
