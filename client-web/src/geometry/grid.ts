/** Square and hex grid geometry, in cells. Neighbouring centres are 1 apart on both. */

import type { Point, SceneView } from "../net/protocol";
import { clamp } from "./clamp";
import { type Area, areaAround, distance, midpoint, minus, plus } from "./points";

/** Drawing units in one cell. Pixi rounds curves by their size, so a cell cannot be 1. */
export const CELL = 100;

export type GridLayout = Pick<SceneView, "grid" | "grid_x" | "grid_y" | "width" | "height">;
/** The distance from one row of hexes to the next. */
export const HEX_PITCH = Math.sqrt(3) / 2;
/** The distance from a hex's centre to its corners. */
const HEX_RADIUS = 1 / Math.sqrt(3);
export const EPSILON = 1e-6;

export const isHex = ({ grid }: Pick<GridLayout, "grid">) => grid.startsWith("hex");

/**
 * Swaps x and y for a grid of hex columns, so that it can be treated as rows. It is its own
 * inverse.
 */
export const asRows = ({ x, y }: Point, { grid }: Pick<GridLayout, "grid">): Point =>
  grid.endsWith("columns") ? { x: y, y: x } : { x, y };

const nearest = (at: Point, places: Point[]) =>
  places.reduce((best, place) =>
    distance(place, at) < distance(best, at) - EPSILON ? place : best,
  );

/** Where the first row's centres begin, how far apart rows are, and how far each is shifted. */
function rowsOf(scene: GridLayout) {
  const corner = asRows({ x: scene.grid_x, y: scene.grid_y }, scene);
  const hex = isHex(scene);
  return {
    first: plus(corner, { x: 0.5, y: hex ? HEX_RADIUS : 0.5 }),
    pitch: hex ? HEX_PITCH : 1,
    shift: (row: number) => (hex && (row % 2 !== 0) === scene.grid.includes("odd") ? 0.5 : 0),
  };
}

/** The cells' centres that lie in an area, row by row. */
export function centresIn(area: Area, scene: GridLayout): Point[] {
  const { first, pitch, shift } = rowsOf(scene);
  const [low, high] = [asRows(area[0], scene), asRows(area[1], scene)];
  const found: Point[] = [];
  for (let row = Math.ceil((low.y - first.y) / pitch); first.y + row * pitch <= high.y; row++) {
    const left = first.x + shift(row);
    for (let column = Math.ceil(low.x - left); left + column <= high.x; column++)
      found.push(asRows({ x: left + column, y: first.y + row * pitch }, scene));
  }
  return found;
}

/** The centre of the cell that holds a point. With no grid, the point itself. */
export const centreOf = (at: Point, scene: GridLayout): Point =>
  scene.grid === "none" ? at : nearest(at, centresIn(areaAround([at], 1), scene).reverse());

/** Returns a cell's corners. They go clockwise, except in a grid of hex columns. */
export function cornersOf(centre: Point, scene: Pick<GridLayout, "grid">): Point[] {
  const side = isHex(scene) ? HEX_RADIUS / 2 : 0.5;
  const tip = isHex(scene) ? [{ x: 0, y: -HEX_RADIUS }] : [];
  const half = [...tip, { x: 0.5, y: -side }, { x: 0.5, y: side }];
  return [1, -1].flatMap((sign) => half.map((corner) => plus(centre, asRows(corner, scene), sign)));
}

/** The centres of the cells that a token fills. */
export function footprint(at: Point, size: number, scene: GridLayout): Point[] {
  const half = Math.max(size, 1) / 2 - EPSILON;
  const within = centresIn(areaAround([at], half), scene);
  const own = isHex(scene) ? within.filter((centre) => distance(centre, at) < half) : within;
  return own.length ? own : [centreOf(at, scene)];
}

/**
 * Snaps to the nearest corner, middle of an edge or centre. With no grid, the point is unchanged.
 */
export function snapPoint(at: Point, scene: GridLayout): Point {
  if (scene.grid === "none") return at;
  const centre = centreOf(at, scene);
  const corners = cornersOf(centre, scene);
  const middles = corners.map((corner, index) => midpoint(corner, corners.at(index - 1) ?? corner));
  return nearest(at, [centre, ...corners, ...middles]);
}

/** Where tokens of this size may stand: on centres if it is odd, on corners if it is even. */
function tokenPositionsIn(area: Area, size: number, scene: GridLayout): Point[] {
  const centres = centresIn(area, scene);
  if (Math.max(Math.round(size), 1) % 2) return centres;
  // Every corner is the first or the second of exactly one hex, or the first of one square.
  return centres.flatMap((centre) => cornersOf(centre, scene).slice(0, isHex(scene) ? 2 : 1));
}

/** The box that a token's centre keeps to. A cell that the scene's edge cuts still counts. */
function tokenBounds(size: number, scene: GridLayout): Area {
  const inset = isHex(scene) ? size / 2 - 0.5 : Math.max(Math.round(size), 1) / 2;
  const along = (side: number, offset: number): [number, number] => {
    const ruled = scene.grid === "square";
    const start = ruled ? offset + Math.ceil(-offset - 0.5) : 0;
    const end = ruled ? offset + Math.ceil(side - offset - EPSILON) : side;
    return [start + inset, Math.max(end - inset, start + inset)];
  };
  const [[left, right], [top, bottom]] = [
    along(scene.width, scene.grid_x),
    along(scene.height, scene.grid_y),
  ];
  return [
    { x: left, y: top },
    { x: right, y: bottom },
  ];
}

const clampToArea = ({ x, y }: Point, [low, high]: Area): Point => ({
  x: clamp(x, low.x, high.x),
  y: clamp(y, low.y, high.y),
});

/** Places for a token within `reach` cells of `near`, nearest first. There is always one. */
function positionsNear(near: Point, reach: number, size: number, scene: GridLayout): Point[] {
  const room = tokenBounds(size, scene);
  const at = clampToArea(near, room);
  const all = tokenPositionsIn(areaAround([at], reach), size, scene);
  const inside = all.filter((place) => distance(place, clampToArea(place, room)) < EPSILON);
  return (inside.length ? inside : all).reverse().sort((a, b) => distance(a, at) - distance(b, at));
}

/** Returns where a token of this size stands when it is dropped at a point. */
export function snapToken(at: Point, size: number, scene: GridLayout): Point {
  if (scene.grid !== "none") return positionsNear(at, 2, size, scene)[0] ?? at;
  return { x: clamp(at.x, 0, scene.width), y: clamp(at.y, 0, scene.height) };
}

/** Returns the move that an arrow key makes. Across rows of hexes it zigzags, to keep its line. */
export function stepFrom(at: Point, arrow: Point, scene: GridLayout): Point {
  const direction = asRows(arrow, scene);
  if (!isHex(scene) || !direction.y) return arrow;
  const { first, shift } = rowsOf(scene);
  const row = Math.round((asRows(at, scene).y - first.y) / HEX_PITCH);
  return asRows({ x: shift(row) ? -0.5 : 0.5, y: direction.y * HEX_PITCH }, scene);
}

/** The length in cells of each leg of a path, by the scene's rule. */
export function legLengths(path: Point[], scene: Pick<SceneView, "grid" | "diagonals">): number[] {
  let diagonals = 0;
  const surcharge = () => Math.floor(diagonals / 2 + EPSILON);
  return path.slice(1).map((to, index) => {
    const { x, y } = asRows(minus(to, path[index] ?? to), scene);
    const [across, down] = [Math.abs(x), Math.abs(y)];
    if (isHex(scene)) return Math.max(down / HEX_PITCH, across + down / HEX_PITCH / 2);
    if (scene.grid === "none" || scene.diagonals === "straight") return Math.hypot(x, y);
    if (scene.diagonals === "double") return across + down;
    // Every second diagonal of the whole path costs one more, whichever leg it is in.
    const paid = surcharge();
    if (scene.diagonals === "alternate") diagonals += Math.min(across, down);
    return Math.max(across, down) + surcharge() - paid;
  });
}
