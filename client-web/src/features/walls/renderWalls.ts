/** Paints walls on a 2D canvas, which strokes ten thousand of them faster than meshes would. */

import { areaAround, distance, plus } from "../../geometry/points";
import {
  areasOverlap,
  type OffscreenSurface,
  type Viewport,
} from "../../map/render/offscreenCanvases";
import type { WallView } from "../../net/protocol";
import { ACCENT_COLOUR, DARK_COLOUR } from "../../ui/colours";
import { endsOf, midpointOf, WALL_KINDS, wallKindOf } from "./kindsAndHitTests";

const FURNITURE = { colour: "#7fd4c1", dashes: [] as number[] };
/** With more on screen, dashes, arrows and ends would be only a slow blur. */
const MAX_DETAILED = 1500;

/**
 * Traces a one-way wall's arrow. It points the way that one may go: towards the side that it stops.
 */
function arrow(context: CanvasRenderingContext2D, wall: WallView, pixel: number): void {
  const [a, b] = endsOf(wall);
  const unit = ((wall.way === "right" ? 1 : -1) * pixel) / (distance(a, b) || 1);
  const along = { x: (b.x - a.x) * unit, y: (b.y - a.y) * unit };
  const [foot, across] = [midpointOf(wall), { x: -along.y, y: along.x }];
  const [neck, tip] = [plus(foot, across, 11), plus(foot, across, 18)];
  for (const from of [foot, plus(neck, along, 6), plus(neck, along, -6)]) {
    context.moveTo(from.x, from.y);
    context.lineTo(tip.x, tip.y);
  }
}

/**
 * Paints the walls, and highlights the selected ones. `pixel` is a screen pixel's size in cells.
 */
export function renderWalls(
  surface: OffscreenSurface,
  viewport: Viewport,
  pixel: number,
  all: WallView[],
  selected: WallView[],
): void {
  const { context } = surface;
  const onScreen = (wall: WallView) => areasOverlap(areaAround(endsOf(wall)), viewport.area);
  const shown = all.filter(onScreen);
  const detailed = shown.length <= MAX_DETAILED;
  function stroke(wall: WallView, colour: string, width: number): void {
    context.beginPath();
    context.moveTo(wall.x1, wall.y1);
    context.lineTo(wall.x2, wall.y2);
    if (detailed && wall.way !== "both") arrow(context, wall, pixel);
    context.strokeStyle = colour;
    context.lineWidth = width * pixel;
    context.stroke();
  }
  const widthOf = ({ kind }: WallView) =>
    detailed ? { wall: 3.5, object: 2, door: 5.5 }[kind] : 1;

  surface.begin(viewport);
  context.lineCap = detailed ? "round" : "butt";
  for (const wall of selected.filter(onScreen))
    stroke(wall, ACCENT_COLOUR, widthOf(wall) + (detailed ? 9 : 4));
  for (const wall of shown) stroke(wall, DARK_COLOUR, widthOf(wall) + (detailed ? 3 : 1.5));
  for (const wall of shown) {
    const { colour, dashes } = wall.kind === "object" ? FURNITURE : WALL_KINDS[wallKindOf(wall)];
    if (detailed) context.setLineDash(dashes.map((length) => length * pixel));
    stroke(wall, colour, widthOf(wall));
  }
  context.setLineDash([]);
  if (!detailed) return;
  Object.assign(context, { fillStyle: "#fff", strokeStyle: DARK_COLOUR, lineWidth: 1.5 * pixel });
  const roomy = shown.filter((wall) => distance(...endsOf(wall)) > 12 * pixel);
  for (const { x, y } of roomy.flatMap(endsOf)) {
    context.beginPath();
    context.arc(x, y, 4 * pixel, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}
