/** Small textures painted once on a 2D canvas, such as an icon's badge. */

import type { IconNode } from "lucide";
import { CanvasSource, Texture } from "pixi.js";
import { DARK_COLOUR } from "../../ui/colours";

const textureCache = new Map<string, Texture>();

/** `draw` works in a square from -1 to 1. */
export function paintTexture(
  key: unknown[],
  pixels: number,
  draw: (pen: CanvasRenderingContext2D) => void,
) {
  const name = JSON.stringify(key);
  let texture = textureCache.get(name);
  if (!texture) {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: pixels,
      height: pixels,
    });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
    draw(pen);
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
  pen: CanvasRenderingContext2D,
  radius: number,
  style: string | CanvasGradient,
): void {
  pen.fillStyle = style;
  pen.fill(discPath(radius));
}

/** An icon of the interface's own set, on a dark coin. */
export function badgeTexture(icon: IconNode, colour: string): Texture {
  return paintTexture([icon, colour], 96, (pen) => {
    fillDisc(pen, 1, colour);
    fillDisc(pen, 0.88, DARK_COLOUR);
    traceIcon(pen, icon, colour, 19);
  });
}

/** An icon is 24 units wide; `reach` of them span the pen's half-square. */
export function traceIcon(
  pen: CanvasRenderingContext2D,
  icon: IconNode,
  colour: string,
  reach: number,
): void {
  pen.scale(1 / reach, 1 / reach);
  pen.translate(-12, -12);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.6, lineCap: "round", lineJoin: "round" });
  for (const [tag, attributes] of icon) pen.stroke(outline(tag, attributes));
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
