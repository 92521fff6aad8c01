/** How near the pointer must come to a point, and snapping it to the grid. */

import { snapPoint } from "../geometry/grid";
import { distance } from "../geometry/points";
import type { Point } from "../net/protocol";
import { scene } from "../state/currentScene";
import { coarsePointer } from "../ui/mediaQueries";
import { zoom } from "./camera";

export const coincide = (a: Point, b: Point) => distance(a, b) < 0.002;

/** How near the pointer must be to take hold of something, in cells. */
export const pickRadius = () => (coarsePointer.matches ? 20 : 10) / zoom.value;

export const snapToGrid = (at: Point, free: boolean) =>
  free || !scene.value ? at : snapPoint(at, scene.value);
