/** Arithmetic on points, with y downwards. */

import type { Point } from "../net/protocol";

export type Area = [low: Point, high: Point];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Returns `a + b * times`. */
export const plus = (a: Point, b: Point, times = 1): Point => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
});

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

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

/** Whether the box with these opposite corners, in either order, holds a point. */
export const areaContains = ([a, b]: [Point, Point], { x, y }: Point) =>
  (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;

/** The direction of each arrow key. */
export const ARROWS = new Map<string, Point>([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
