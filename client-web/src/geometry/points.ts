/** Arithmetic on points, with y downwards. */
import type { Point } from "../net/protocol";

export type Area = [low: Point, high: Point];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const plus = (a: Point, b: Point, times = 1): Point => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
});

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** From x, y, x, y… */
export const pointsOf = (flat: number[]): Point[] =>
  Array.from({ length: flat.length / 2 }, (_, at) => ({
    x: flat[2 * at] ?? 0,
    y: flat[2 * at + 1] ?? 0,
  }));

/** In radians, clockwise from the right. */
export const heading = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const pointAtAngle = (from: Point, angle: number, length: number) =>
  plus(from, { x: Math.cos(angle), y: Math.sin(angle) }, length);

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const degrees = (angle: number) => (angle * 180) / Math.PI;

/** Whether the box with these opposite corners, in either order, holds a point. */
export const areaContains = ([a, b]: [Point, Point], { x, y }: Point) =>
  (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;

/** The way that each arrow key points. */
export const ARROWS = new Map<string, Point>([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);
