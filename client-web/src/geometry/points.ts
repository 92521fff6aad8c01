/** Arithmetic on points, with y downwards. */

import type { Point } from "../net/protocol";
import { clamp } from "./clamp";

export type Area = [low: Point, high: Point];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Returns `a + b * times`. */
export const plus = (a: Point, b: Point, times = 1): Point => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
});

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

/** Returns the point that lies this share of the way from `a` to `b`. */
export const interpolate = (a: Point, b: Point, share: number) => plus(a, minus(b, a), share);

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Returns the position updates that move these objects by an offset. */
export const movedBy = (objects: (Point & { id: string })[], offset: Point) =>
  objects.map((object) => ({ id: object.id, ...plus(object, offset) }));

/** Converts a flat list x, y, x, y… to points. */
export const pointsOf = (flat: number[]): Point[] =>
  Array.from({ length: flat.length / 2 }, (_, index) => ({
    x: flat[2 * index] ?? 0,
    y: flat[2 * index + 1] ?? 0,
  }));

/** Returns the direction from one point to another, in radians clockwise from the right. */
export const heading = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
/** Returns the point at `length` from another, in the direction `angle`. */
export const pointAtAngle = (from: Point, angle: number, length: number) =>
  plus(from, { x: Math.cos(angle), y: Math.sin(angle) }, length);

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const degrees = (angle: number) => (angle * 180) / Math.PI;

/** Turns an offset clockwise by an angle in degrees. */
export function rotated({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** Returns the smallest area that holds these points, with a margin round them. */
export function areaAround(points: Point[], margin = 0): Area {
  const low = { x: Infinity, y: Infinity };
  const high = { x: -Infinity, y: -Infinity };
  for (const { x, y } of points) {
    low.x = Math.min(low.x, x - margin);
    low.y = Math.min(low.y, y - margin);
    high.x = Math.max(high.x, x + margin);
    high.y = Math.max(high.y, y + margin);
  }
  return [low, high];
}

/** Returns the four corners of the rectangle that has these two opposite ones. */
export const rectangle = (a: Point, b: Point) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

export function polygonContains(corners: Point[], { x, y }: Point): boolean {
  const crossed = corners.filter((b, index) => {
    const a = corners.at(index - 1) ?? b;
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}

/** Returns the point of a segment that is nearest to `at`. */
export function nearestOnSegment([a, b]: readonly [Point, Point], at: Point): Point {
  const { x, y } = minus(b, a);
  const along = ((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y || 1);
  return interpolate(a, b, clamp(along, 0, 1));
}

/** Whether the box with these opposite corners, in either order, holds a point. */
export const areaContains = ([a, b]: [Point, Point], { x, y }: Point) =>
  (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;

/** The direction of each arrow key, by its name in lower case. */
export const ARROWS = new Map<string, Point>([
  ["arrowleft", { x: -1, y: 0 }],
  ["arrowright", { x: 1, y: 0 }],
  ["arrowup", { x: 0, y: -1 }],
  ["arrowdown", { x: 0, y: 1 }],
]);
