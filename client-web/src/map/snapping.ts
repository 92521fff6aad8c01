/** The pointer's tolerances, and snapping a point to the grid. */

import { snapPoint } from "../geometry/grid";
import { distance } from "../geometry/points";
import type { Point } from "../net/protocol";
import { scene } from "../state/currentScene";
import { coarsePointer } from "../ui/mediaQueries";
import { zoom } from "./camera";

/** Whether two points are near enough to count as the same. */
export const coincide = (a: Point, b: Point) => distance(a, b) < 0.002;

/** Returns how near the pointer must be to pick something, in cells. */
export const pickRadius = () => (coarsePointer.matches ? 20 : 10) / zoom.value;

/** Snaps a point to the current scene's grid, unless `free`. */
export const snapToGrid = (at: Point, free: boolean) =>
  free || !scene.value ? at : snapPoint(at, scene.value);
