/** The waypoints of a dragged path, which a key, a right click or a resting finger adds. */

import { EPSILON } from "../../geometry/grid";
import { distance } from "../../geometry/points";
import type { Point } from "../../net/protocol";
import { showRuler } from "../../state/ownGestures";

const MAX_POINTS = 34;
const REST_MS = 800;
/** How far a resting finger may move, in cells. */
const JITTER = 0.3;

export const isSamePoint = (a: Point | undefined, b: Point) => !!a && distance(a, b) < EPSILON;

/** Returns the path with one more point, if that is new and there is room for it and for an end. */
export const extendPath = (path: Point[], to: Point) =>
  isSamePoint(path.at(-1), to) || path.length >= MAX_POINTS - 1 ? path : [...path, to];

let current: WaypointPath | null = null;

/** The path of a drag in progress: its fixed waypoints, and an end that follows the pointer. */
export class WaypointPath {
  private end: Point | undefined;
  private resting: { at: Point; timer: number } | undefined;

  constructor(private fixed: Point[]) {
    current = this;
  }

  get path(): Point[] {
    return !this.end || isSamePoint(this.fixed.at(-1), this.end)
      ? this.fixed
      : [...this.fixed, this.end];
  }

  moveEnd(end: Point, event: PointerEvent): void {
    const moved = !isSamePoint(this.end, end);
    this.end = end;
    // A second button pressed during a drag comes as a move.
    if (event.button === 2 && event.buttons & 2) this.toggleWaypoint();
    else if (moved) showRuler(this.path);
    if (event.pointerType !== "touch") return;
    if (this.resting && distance(this.resting.at, end) < JITTER) return;
    clearTimeout(this.resting?.timer);
    this.resting = { at: end, timer: setTimeout(() => this.toggleWaypoint(), REST_MS) };
  }

  /** Adds a waypoint, or takes back the last if the path has come back to it. */
  toggleWaypoint(): void {
    const last = this.fixed.at(-1);
    if (!this.end || !last) return;
    if (distance(last, this.end) < JITTER) this.removeWaypoint();
    else this.fixed = extendPath(this.fixed, this.end);
    showRuler(this.path);
  }

  removeWaypoint(): void {
    if (this.fixed.length > 1) this.fixed = this.fixed.slice(0, -1);
    showRuler(this.path);
  }

  stop(): void {
    clearTimeout(this.resting?.timer);
    current = null;
  }
}

/** Adds or removes a waypoint of the path being dragged. Returns true if the key did so. */
export function handleWaypointKey(name: string, event: KeyboardEvent): boolean {
  if (!current || ![" ", "backspace", "delete"].includes(name)) return false;
  if (!event.repeat) current[name === " " ? "toggleWaypoint" : "removeWaypoint"]();
  return true;
}
