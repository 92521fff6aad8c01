/** The ground that a template covers. */
import { centresIn, clamp, footprint, HAIR, type Layout } from "../map/grid";
import { type Area, degrees, distance, plus, radians } from "../map/points";
import type { Point, TemplateView } from "../net/protocol";

export type Figure = Pick<
  TemplateView,
  "shape" | "x" | "y" | "facing" | "length" | "width" | "spread"
>;

/** With more cells than this about it, a template shows none: they would be specks. */
const MOST_CELLS = 10_000;

export const bearing = (from: Point, to: Point) =>
  (degrees(Math.atan2(to.x - from.x, from.y - to.y)) + 360) % 360;

/** The point that far ahead of a figure's origin, and that far to its right. */
export function pointOf(figure: Figure, ahead: number, right = 0): Point {
  const [sin, cos] = [Math.sin(radians(figure.facing)), Math.cos(radians(figure.facing))];
  return plus(figure, { x: ahead * sin + right * cos, y: right * sin - ahead * cos });
}

/** The reverse of `pointOf`. */
export function relative(figure: Figure, at: Point) {
  const [turn, far] = [radians(bearing(figure, at) - figure.facing), distance(figure, at)];
  return { ahead: far * Math.cos(turn), right: far * Math.sin(turn) };
}

const isRound = ({ shape }: Figure) => shape === "circle" || shape === "cone";
const halfAngle = ({ shape, spread }: Figure) => radians(shape === "cone" ? spread / 2 : 180);
const leftSide = ({ shape, width }: Figure) => (shape === "line" ? -width / 2 : 0);

export function outline(figure: Figure): Point[] {
  const { length, width, shape } = figure;
  if (isRound(figure)) {
    const arc = Array.from({ length: 97 }, (_, step) => {
      const turn = halfAngle(figure) * (step / 48 - 1);
      return pointOf(figure, length * Math.cos(turn), length * Math.sin(turn));
    });
    return shape === "cone" ? [pointOf(figure, 0), ...arc] : arc;
  }
  const [left, right] = [leftSide(figure), leftSide(figure) + width];
  return [
    pointOf(figure, 0, left),
    pointOf(figure, length, left),
    pointOf(figure, length, right),
    pointOf(figure, 0, right),
  ];
}

export function boundsOf(figure: Figure): Area {
  const points = outline(figure);
  const corner = (pick: typeof Math.min) => ({
    x: pick(...points.map(({ x }) => x)),
    y: pick(...points.map(({ y }) => y)),
  });
  return [corner(Math.min), corner(Math.max)];
}

/** How far a point is from the figure; 0 inside it. */
function gap(figure: Figure, at: Point): number {
  const { ahead, right } = relative(figure, at);
  const off = (x: number, y: number) => Math.hypot(x - clamp(x, 0, figure.length), y);
  if (!isRound(figure)) {
    // Of two rows of cells that a line's sides only graze, it covers one.
    const left = leftSide(figure);
    return off(ahead, right - clamp(right, left, left + figure.width - 10 * HAIR));
  }
  const beside = Math.max(Math.abs(Math.atan2(right, ahead)) - halfAngle(figure), 0);
  const far = Math.hypot(ahead, right);
  return off(far * Math.cos(beside), far * Math.sin(beside));
}

/** A cone or a line spares the one that it comes from. */
const spares = (figure: Figure, at: Point) =>
  (figure.shape === "cone" || figure.shape === "line") && distance(figure, at) < HAIR;

export const covers = (figure: Figure, at: Point) => gap(figure, at) < HAIR && !spares(figure, at);

/** The centres of the scene's cells that it covers. */
export function cellsUnder(figure: Figure, scene: Layout): Point[] {
  const [from, to] = boundsOf(figure);
  const low = { x: Math.max(from.x - 1, 0), y: Math.max(from.y - 1, 0) };
  const high = { x: Math.min(to.x + 1, scene.width), y: Math.min(to.y + 1, scene.height) };
  if (scene.grid === "none" || (high.x - low.x) * (high.y - low.y) > MOST_CELLS) return [];
  return centresIn([low, high], scene).filter((centre) => covers(figure, centre));
}

/** On a grid, it must cover one of the token's cells; without one, touch its disc. */
export function catches(figure: Figure, token: Point & { size: number }, scene: Layout): boolean {
  if (spares(figure, token) || gap(figure, token) > token.size + 1) return false;
  if (scene.grid === "none") return gap(figure, token) < token.size / 2 - HAIR;
  return footprint(token, token.size, scene).some((centre) => covers(figure, centre));
}
