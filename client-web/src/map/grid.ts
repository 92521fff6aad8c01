/** The square grid, in cells. */
import type { Point, SceneView } from "../net/protocol";

/** Drawing units in one cell. Pixi rounds curves by their size, so a cell cannot be 1. */
export const CELL = 100;

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** A token of odd size stands on a cell's middle, one of even size on a corner. */
export function snap(at: Point, size: number, scene: SceneView): Point {
  const half = Math.max(Math.round(size), 1) / 2;
  const along = (value: number, side: number) =>
    clamp(Math.round(value - half), 0, Math.max(Math.ceil(side) - 2 * half, 0)) + half;
  return { x: along(at.x, scene.width), y: along(at.y, scene.height) };
}

/** The nearest place where a token would cover no other. */
export function freeCell(
  near: Point,
  size: number,
  scene: SceneView,
  others: (Point & { size: number })[],
): Point {
  const steps = [0, 1, -1, 2, -2, 3, -3, 4, -4];
  const places = steps
    .flatMap((dy) => steps.map((dx) => snap({ x: near.x + dx, y: near.y + dy }, size, scene)))
    .sort((a, b) => distance(a, near) - distance(b, near));
  const isFree = (place: Point) =>
    others.every((other) => distance(other, place) >= (other.size + size) / 2);
  return places.find(isFree) ?? snap(near, size, scene);
}
