/** The scene's walls: their kinds, their ends, and finding them under the pointer. */

import {
  ArrowUpFromLine,
  Blinds,
  BrickWall,
  DoorClosed,
  Grid2x2,
  type IconNode,
  KeyRound,
  Mountain,
} from "lucide";
import { distance, midpoint, nearestOnSegment } from "../../geometry/points";
import { coincide, pickRadius, snapToGrid } from "../../map/snapping";
import type { Point, WallCreate, WallView } from "../../net/protocol";
import { recordsOnScene } from "../../state/currentScene";
import { view } from "../../state/view";

export type Segment = Pick<WallView, "x1" | "y1" | "x2" | "y2">;
type WallTraits = Required<Pick<WallCreate, "sight" | "solid" | "way" | "secret" | "door">>;

const kind = (icon: IconNode, colour: string, dashes: number[], traits: Partial<WallTraits>) => ({
  icon,
  colour,
  /** In pixels. Colour alone would not tell kinds apart for everyone. */
  dashes,
  traits: {
    sight: "blocks",
    solid: true,
    way: "both",
    secret: false,
    door: false,
    ...traits,
  } as const,
});

export const WALL_KINDS = {
  wall: kind(BrickWall, "#fff3d6", [], {}),
  window: kind(Grid2x2, "#7fe0ff", [10, 7], { sight: "none" }),
  curtain: kind(Blinds, "#ff9ec7", [0.1, 7], { solid: false }),
  terrain: kind(Mountain, "#8fe36b", [9, 7, 0.1, 7], { sight: "limited" }),
  oneWay: kind(ArrowUpFromLine, "#ffa066", [], { way: "right" }),
  door: kind(DoorClosed, "#6db6ff", [], { door: true }),
  secret: kind(KeyRound, "#c4a2ff", [4, 6], { door: true, secret: true }),
};
export type WallKind = keyof typeof WALL_KINDS;
export const WALL_KIND_NAMES = Object.keys(WALL_KINDS) as WallKind[];

/** Returns a wall's kind, or the nearest for an imported wall whose traits match none. */
export function wallKindOf({ kind, secret, way, sight, solid }: WallView): WallKind {
  if (kind === "door") return secret ? "secret" : "door";
  if (way !== "both") return "oneWay";
  if (sight !== "blocks") return sight === "none" ? "window" : "terrain";
  return solid ? "wall" : "curtain";
}

export const walls = recordsOnScene(() => view.walls.value);

export const endsOf = ({ x1, y1, x2, y2 }: Segment): [Point, Point] => [
  { x: x1, y: y1 },
  { x: x2, y: y2 },
];
export const midpointOf = (segment: Segment) => midpoint(...endsOf(segment));

function nearest<Item>(all: Item[], gap: (item: Item) => number): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, pickRadius()];
  for (const item of all) {
    const away = gap(item);
    if (away < least) [best, least] = [item, away];
  }
  return best;
}

export function wallEndAt(at: Point, among = walls.value): Point | undefined {
  const gap = ({ x1, y1, x2, y2 }: Segment) =>
    Math.sqrt(Math.min((x1 - at.x) ** 2 + (y1 - at.y) ** 2, (x2 - at.x) ** 2 + (y2 - at.y) ** 2));
  const wall = nearest(among, gap);
  return wall && nearest(endsOf(wall), (end) => distance(end, at));
}

const pointOn = (wall: Segment, at: Point) => nearestOnSegment(endsOf(wall), at);

export const wallAt = (at: Point, among = walls.value): WallView | undefined =>
  nearest(among, (wall) => distance(pointOn(wall, at), at));

/**
 * Snaps a point to the end of a nearby wall, since a gap would let sight through. Failing that it
 * snaps to the wall, so that a door can be drawn on it at any angle, and otherwise to the grid.
 */
export function snapWallPoint(at: Point, free: boolean, among = walls.value): Point {
  if (free) return at;
  const [wall, snapped] = [wallAt(at, among), snapToGrid(at, free)];
  if (!wall) return snapped;
  const onWall = coincide(pointOn(wall, snapped), snapped) ? snapped : pointOn(wall, at);
  return wallEndAt(at, among) ?? onWall;
}
