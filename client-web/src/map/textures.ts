/** Small pictures painted once on a 2D canvas: tokens' faces, badges, and lettering. */
import type { IconNode } from "lucide";
import { CanvasSource, Text, Texture } from "pixi.js";
import type { TokenView } from "../net/protocol";
import { initials } from "../ui/Avatar";
import { ACCENT, INK } from "../ui/colours";
import { GLYPHS } from "../ui/glyphs";
import { portrait } from "./pictures";

/** A face's texture is this much wider than its disc, to hold the shadow. */
export const FACE_MARGIN = 1.25;
/** How far beyond its token a halo's texture goes. */
export const HALO_REACH = 14;

const FONT = '"Inter Variable", sans-serif';
const painted = new Map<string, Texture>();

/** `draw` works in a square from -1 to 1. */
function paint(key: unknown[], pixels: number, draw: (pen: CanvasRenderingContext2D) => void) {
  const name = JSON.stringify(key);
  let texture = painted.get(name);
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
    painted.set(name, texture);
  }
  return texture;
}

function disc(radius: number): Path2D {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return path;
}

function fill(pen: CanvasRenderingContext2D, radius: number, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill(disc(radius));
}

function sheen(pen: CanvasRenderingContext2D, light: number, dark: number): CanvasGradient {
  const gradient = pen.createLinearGradient(-0.5, -1, 0.5, 1);
  gradient.addColorStop(0, `rgb(255 255 255 / ${light})`);
  gradient.addColorStop(0.5, "rgb(128 128 128 / 0)");
  gradient.addColorStop(1, `rgb(0 0 0 / ${dark})`);
  return gradient;
}

export function face(token: TokenView): Texture {
  const picture = token.picture ? portrait(token.picture) : null;
  const glyph = token.glyph === "person" ? null : token.glyph;
  const letters = picture ? "" : (glyph ?? initials(token.name));
  const pixels = token.size > 1 ? 512 : 256;
  return paint([picture && token.picture, letters, token.colour, pixels], pixels, (pen) => {
    pen.scale(1 / FACE_MARGIN, 1 / FACE_MARGIN);
    pen.save();
    Object.assign(pen, {
      shadowColor: "#000c",
      shadowBlur: pixels / 16,
      shadowOffsetY: pixels / 40,
    });
    fill(pen, 1, INK);
    pen.restore();
    fill(pen, 0.96, token.colour);
    fill(pen, 0.96, sheen(pen, 0.5, 0.4));
    fill(pen, 0.85, INK);
    pen.clip(disc(0.82));
    if (picture) {
      const scale = 1.64 / Math.min(picture.width, picture.height);
      const [width, height] = [picture.width * scale, picture.height * scale];
      pen.drawImage(picture, -width / 2, -height / 2, width, height);
      return;
    }
    fill(pen, 1, token.colour);
    fill(pen, 1, "#0007");
    fill(pen, 1, sheen(pen, 0.3, 0.5));
    if (glyph) return trace(pen, GLYPHS[glyph], "#fff", 22);
    pen.scale(0.01, 0.01);
    Object.assign(pen, { font: `700 74px ${FONT}`, textAlign: "center", fillStyle: "#fff" });
    pen.fillText(letters, 0, 26, 130);
  });
}

/** The ring round a selected token. A sprite is cheaper than a stroked circle, fifty times over. */
export function halo(radius: number): Texture {
  return paint(["halo", Math.round(radius)], radius > 50 ? 512 : 256, (pen) => {
    const scale = 1 / (radius + HALO_REACH);
    pen.scale(scale, scale);
    for (const [strokeStyle, lineWidth] of [
      [`${INK}99`, 12],
      [ACCENT, 6],
    ] as const) {
      Object.assign(pen, { strokeStyle, lineWidth });
      pen.stroke(disc(radius + 7));
    }
  });
}

/** An icon of the interface's own set, on a dark coin. */
export function badge(icon: IconNode, colour: string): Texture {
  return paint([icon, colour], 96, (pen) => {
    fill(pen, 1, colour);
    fill(pen, 0.88, INK);
    trace(pen, icon, colour, 19);
  });
}

/** An icon is 24 units wide; `reach` of them span the pen's half-square. */
function trace(pen: CanvasRenderingContext2D, icon: IconNode, colour: string, reach: number): void {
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

/** Text of a fixed size on screen, once its owner undoes the zoom. */
export function lettering(text: string, fill = "#fff"): Text {
  return new Text({
    text,
    resolution: 2,
    style: {
      fontFamily: ["Inter Variable", "sans-serif"],
      fontSize: 12,
      fontWeight: "600",
      fill,
      align: "center",
      wordWrap: true,
      wordWrapWidth: 220,
      stroke: { color: INK, width: 3.5, join: "round" },
    },
  });
}

/** A name cut to what fits under a token or beside a cursor. */
export function shortened(name: string): string {
  const letters = [...name];
  return letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : name;
}
