/** How near the pointer must come to a point, and snapping it to the grid. */

import { snapPoint } from "../geometry/grid";
import { distance } from "../geometry/points";
import type { Point } from "../net/protocol";
import { scene } from "../state/currentScene";
import { coarse } from "../ui/mediaQueries";
import { zoom } from "./camera";

export const joins = (a: Point, b: Point) => distance(a, b) < 0.002;

/** How near the pointer must be to take hold of something, in cells. */
export const grasp = () => (coarse.matches ? 20 : 10) / zoom.value;

export const onGrid = (at: Point, free: boolean) =>
  free || !scene.value ? at : snapPoint(at, scene.value);
