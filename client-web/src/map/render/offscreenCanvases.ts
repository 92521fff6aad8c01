/** 2D canvases that cover the part of the map on screen, whatever the size of the scene. */

import { computed, signal } from "@preact/signals";
import { Bounds, CanvasSource, Rectangle, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { type Area, minus, plus } from "../../geometry/points";
import { camera, toCells } from "../camera";
import { outlineOf, type Shape } from "./shapePaths";

/** The area of the scene that a canvas covers, and its resolution. */
export interface Viewport {
  area: Area;
  /** Texels in a cell. */
  scale: number;
}

/** The width of a soft edge, in cells. */
const SOFTNESS = 0.08;
const MARGIN = 0.15;
const MAX_TEXELS = 900;
/** Safari's canvas cannot blur, so its edges are softened by coarser texels. */
const MIN_TEXEL_PIXELS = "filter" in CanvasRenderingContext2D.prototype ? 2 : 4;

const windowSize = signal({ width: innerWidth, height: innerHeight });
addEventListener("resize", () => (windowSize.value = { width: innerWidth, height: innerHeight }));

/** Returns the window's area in cells, widened by this share of it on each side. */
function windowArea(margin: number): Area {
  const { width, height } = windowSize.value;
  const at = (share: number) => toCells({ x: width * share, y: height * share });
  return [at(-margin), at(1 + margin)];
}

/** The window's own area, at the screen's resolution. */
export const exactViewport = computed<Viewport>(() => ({
  area: windowArea(0),
  scale: camera.value.zoom * Math.min(devicePixelRatio, 2),
}));

let lastViewport: Viewport | undefined;

/** A coarse viewport wider than the window, so that most pans and zooms repaint nothing. */
export const paddedViewport = computed<Viewport>(() => {
  const texelPixels = Math.max(
    MIN_TEXEL_PIXELS,
    Math.max(windowSize.value.width, windowSize.value.height) / MAX_TEXELS,
  );
  const [scale, [low, high]] = [camera.value.zoom / texelPixels, windowArea(0.02)];
  if (lastViewport && Math.abs(Math.log(scale / lastViewport.scale)) < 0.3) {
    const [from, to] = lastViewport.area;
    if (from.x <= low.x && from.y <= low.y && to.x >= high.x && to.y >= high.y) return lastViewport;
  }
  // Align it on whole texels, or edges would shimmer from one painting to the next.
  const [{ x, y }, end] = windowArea(MARGIN);
  const start = { x: Math.floor(x * scale) / scale, y: Math.floor(y * scale) / scale };
  lastViewport = { scale, area: [start, plus(end, minus(start, { x, y }))] };
  return lastViewport;
});

/** Returns the blur radius of a soft edge, in texels. */
const blurOf = (scale: number) => Math.max(SOFTNESS * scale, 0.8);

export const areasOverlap = ([a, b]: Area, [c, d]: Area) =>
  a.x <= d.x && c.x <= b.x && a.y <= d.y && c.y <= b.y;

/** An offscreen 2D canvas whose context draws in cells. */
export class OffscreenSurface {
  readonly canvas = document.createElement("canvas");
  readonly context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  viewport: Viewport | undefined;

  /** Resets the canvas to a viewport, either clear or filled with one colour. */
  begin(viewport: Viewport, colour?: string): void {
    const { canvas, context } = this;
    const [[low, high], scale] = [viewport.area, viewport.scale];
    const width = Math.max(Math.round((high.x - low.x) * scale), 1);
    const height = Math.max(Math.round((high.y - low.y) * scale), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.viewport = viewport;
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "source-over" });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.fillStyle = colour ?? "transparent";
    if (colour) context.fillRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, -low.x * scale, -low.y * scale);
  }

  fill(
    shape: Shape,
    style: string | CanvasGradient,
    operation: GlobalCompositeOperation = "source-over",
  ) {
    const { path, area } = outlineOf(shape);
    if (!this.viewport || !areasOverlap(area, this.viewport.area)) return;
    Object.assign(this.context, { fillStyle: style, globalCompositeOperation: operation });
    this.context.fill(path);
  }

  /** Clears everything but the scene and one texel round it. */
  crop({ width, height }: { width: number; height: number }): void {
    const texel = 1 / (this.viewport?.scale ?? 1);
    Object.assign(this.context, { fillStyle: "#000", globalCompositeOperation: "destination-in" });
    this.context.fillRect(-texel, -texel, width + 2 * texel, height + 2 * texel);
  }

  /** Draws another surface of the same viewport over this one. */
  composite(
    other: OffscreenSurface,
    operation: GlobalCompositeOperation,
    { alpha = 1, soft = false } = {},
  ): void {
    const { context } = this;
    context.save();
    context.resetTransform();
    Object.assign(context, { globalCompositeOperation: operation, globalAlpha: alpha });
    if (soft) context.filter = `blur(${blurOf(this.viewport?.scale ?? 0)}px)`;
    context.drawImage(other.canvas, 0, 0);
    context.restore();
  }
}

/** Returns the rectangle of texels that holds these areas, with their soft edges. */
function texelsAround(areas: Area[], { area, scale }: Viewport): Rectangle {
  const bounds = new Bounds();
  for (const [low, high] of areas.filter((other) => areasOverlap(other, area)))
    bounds.addFrame(low.x, low.y, high.x, high.y);
  const texels = bounds.rectangle;
  [texels.x, texels.y] = [texels.x - area[0].x, texels.y - area[0].y];
  return texels
    .scale(scale)
    .pad(3 * blurOf(scale) + 1)
    .ceil();
}

/** An offscreen surface that is shown on the map as a sprite. */
export class OffscreenSprite extends OffscreenSurface {
  private readonly source = new CanvasSource({ resource: this.canvas });
  readonly sprite = new Sprite(
    new Texture({ source: this.source, frame: new Rectangle(0, 0, 1, 1), dynamic: true }),
  );

  /** Updates the sprite once painting is done. Nothing outside the areas `used` need be drawn. */
  show(used?: Area[]): void {
    if (!this.viewport) return;
    const { area, scale } = this.viewport;
    this.source.update();
    const { texture } = this.sprite;
    const whole = new Rectangle(0, 0, this.canvas.width, this.canvas.height);
    texture.frame.copyFrom(used ? texelsAround(used, this.viewport).fit(whole) : whole);
    texture.update();
    const { x, y } = texture.frame;
    this.sprite.position.set((area[0].x + x / scale) * CELL, (area[0].y + y / scale) * CELL);
    this.sprite.scale.set(CELL / scale);
  }
}
