/** Draws the scene's drawings and texts. */

import { Color, Container, Text } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { withObjectEdits } from "../../map/objectSelection";
import { reconcile } from "../../map/render/layerSync";
import { fillShape, scaledRing } from "../../map/render/polygons";
import { createGraphics } from "../../map/render/softwareWebgl";
import type { DrawingView } from "../../net/protocol";
import type { Layer } from "../../state/kit";
import { inPast } from "../../state/view";
import { DARK_COLOUR } from "../../ui/colours";
import { isBeingErased, unconfirmedDrawings } from "./editing";
import { isClosed, LINE_HEIGHT, outline } from "./geometry";
import { drawings } from "./sceneDrawings";

const FILL_ALPHA = 0.35;
/** A text's texture stays under this many pixels, however long it is. */
const MAX_TEXTURE_SIDE = 3000;

/** Returns the outline that sets a colour off from a map of any colour. */
function outlineColour(colour: string): string {
  const { red, green, blue } = new Color(colour);
  return red + green + blue < 0.7 ? "#f4f1e8" : DARK_COLOUR;
}

function renderText({ text, colour, size }: DrawingView): Container {
  const lines = text.split("\n");
  const extent = Math.max(lines.length * LINE_HEIGHT, ...lines.map((line) => line.length));
  const fontSize = Math.min(96, MAX_TEXTURE_SIDE / extent);
  return new Text({
    text,
    resolution: 1,
    autoGenerateMipmaps: true,
    anchor: 0.5,
    scale: (size * CELL) / fontSize,
    style: {
      fontFamily: ["Inter Variable", "sans-serif"],
      fontWeight: "600",
      fontSize,
      lineHeight: fontSize * LINE_HEIGHT,
      align: "center",
      fill: colour,
      stroke: { color: outlineColour(colour), width: fontSize / 7, join: "round" },
    },
  });
}

function renderFigure(drawing: DrawingView): Container {
  const { colour: color, width, filled } = drawing;
  const points = outline(drawing).map(({ x, y }) => ({ x: x * CELL, y: y * CELL }));
  const graphics = createGraphics();
  if (filled && points.length > 2) graphics.poly(points).fill({ color, alpha: FILL_ALPHA });
  const [first = { x: 0, y: 0 }] = points;
  const isDot = points.every(({ x, y }) => x === first.x && y === first.y);
  for (const pass of [
    { color: outlineColour(color), width: width * CELL + 3 },
    { color, width: width * CELL },
  ]) {
    if (isDot) graphics.circle(first.x, first.y, pass.width / 2).fill(pass.color);
    else graphics.poly(points, isClosed(drawing)).stroke({ ...pass, cap: "round", join: "round" });
  }
  return graphics;
}

/** Renders the part that the server sent of a drawing that extends into unseen ground. */
function renderClipped({ ink, wash, colour: color }: DrawingView): Container {
  const graphics = createGraphics();
  fillShape(graphics, wash, { color, alpha: FILL_ALPHA });
  for (const ring of ink.flat()) graphics.poly(scaledRing(ring));
  graphics.stroke({ color: outlineColour(color), width: 3, join: "round" });
  fillShape(graphics, ink, { color });
  return graphics;
}

const renderDrawing = (drawing: DrawingView) =>
  (drawing.figure === null ? renderClipped : drawing.figure === "text" ? renderText : renderFigure)(
    drawing,
  );

/** The map layer that draws drawings and texts. */
export class DrawingLayer implements Layer {
  private readonly containers = new Map<DrawingView, Container>();
  readonly root = new Container({ sortableChildren: true });

  sync(): void {
    const unsent = inPast.value ? [] : unconfirmedDrawings.value;
    const all = [...drawings.value, ...unsent];
    reconcile(this.root, this.containers, all, renderDrawing);
    for (const [zIndex, drawing] of all.entries()) {
      const { x, y } = withObjectEdits(drawing);
      const alpha = isBeingErased(drawing) ? 0.15 : drawing.hidden ? 0.55 : 1;
      Object.assign(this.containers.get(drawing) ?? {}, {
        x: x * CELL,
        y: y * CELL,
        zIndex,
        alpha,
      });
    }
  }
}
