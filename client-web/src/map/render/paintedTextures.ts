/** Small textures painted once on a 2D canvas, such as an icon's badge. */

import type { IconNode } from "lucide";
import { CanvasSource, Texture } from "pixi.js";
import { DARK_COLOUR } from "../../ui/colours";

const textureCache = new Map<string, Texture>();

/** Returns the texture cached under `key`, painting it if need be. `draw` works from -1 to 1. */
export function paintTexture(
  key: unknown[],
  pixels: number,
  draw: (context: CanvasRenderingContext2D) => void,
) {
  const name = JSON.stringify(key);
  let texture = textureCache.get(name);
  if (!texture) {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
    });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
    draw(context);
    texture = new Texture({
      source: new CanvasSource({ resource: canvas, autoGenerateMipmaps: true }),
    });
    textureCache.set(name, texture);
  }
  return texture;
}

export function discPath(radius: number): Path2D {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return path;
}

export function fillDisc(
  context: CanvasRenderingContext2D,
  radius: number,
  style: string | CanvasGradient,
): void {
  context.fillStyle = style;
  context.fill(discPath(radius));
}

/** Returns the texture of an icon on a dark disc with a coloured rim. */
export function badgeTexture(icon: IconNode, colour: string): Texture {
  return paintTexture([icon, colour], 96, (context) => {
    fillDisc(context, 1, colour);
    fillDisc(context, 0.88, DARK_COLOUR);
    traceIcon(context, icon, colour, 19);
  });
}

/** Strokes an icon. It is 24 units wide, and `reach` of them span half of the texture. */
export function traceIcon(
  context: CanvasRenderingContext2D,
  icon: IconNode,
  colour: string,
  reach: number,
): void {
  context.scale(1 / reach, 1 / reach);
  context.translate(-12, -12);
  Object.assign(context, {
    strokeStyle: colour,
    lineWidth: 2.6,
    lineCap: "round",
    lineJoin: "round",
  });
  for (const [tag, attributes] of icon) context.stroke(outline(tag, attributes));
}

function outline(tag: string, shape: IconNode[number][1]): Path2D {
  const n = (name: string) => Number(shape[name] ?? 0);
  const path = new Path2D(tag === "path" ? String(shape.d) : undefined);
  if (tag === "circle") path.arc(n("cx"), n("cy"), n("r"), 0, 2 * Math.PI);
  if (tag === "rect") path.roundRect(n("x"), n("y"), n("width"), n("height"), n("rx"));
  if (tag === "polygon") path.addPath(new Path2D(`M${shape.points}z`));
  if (tag === "line") path.addPath(new Path2D(`M${n("x1")} ${n("y1")}L${n("x2")} ${n("y2")}`));
  return path;
}
