/** Canvases laid over the part of the map that is on screen, whatever the size of the scene. */

import { computed, signal } from "@preact/signals";
import { Bounds, CanvasSource, Rectangle, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import type { Area } from "../../geometry/points";
import { camera } from "../camera";
import { outlineOf, type Shape } from "./shapePaths";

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

/** The window, and this share of it again on each side. */
function windowArea(margin: number): Area {
  const [{ x, y, zoom }, { width, height }] = [camera.value, windowSize.value];
  const at = (share: number) => ({ x: (width * share - x) / zoom, y: (height * share - y) / zoom });
  return [at(-margin), at(1 + margin)];
}

export const exactViewport = computed<Viewport>(() => ({
  area: windowArea(0),
  scale: camera.value.zoom * Math.min(devicePixelRatio, 2),
}));

let lastViewport: Viewport | undefined;

/** Coarse and wider than the window, so that most pans and zooms repaint nothing. */
export const paddedViewport = computed<Viewport>(() => {
  const grain = Math.max(
    MIN_TEXEL_PIXELS,
    Math.max(windowSize.value.width, windowSize.value.height) / MAX_TEXELS,
  );
  const [scale, [low, high]] = [camera.value.zoom / grain, windowArea(0.02)];
  if (lastViewport && Math.abs(Math.log(scale / lastViewport.scale)) < 0.3) {
    const [from, to] = lastViewport.area;
    if (from.x <= low.x && from.y <= low.y && to.x >= high.x && to.y >= high.y) return lastViewport;
  }
  // On whole texels, or edges would shimmer from one painting to the next.
  const [{ x, y }, end] = windowArea(MARGIN);
  const start = { x: Math.floor(x * scale) / scale, y: Math.floor(y * scale) / scale };
  const shift = { x: start.x - x, y: start.y - y };
  lastViewport = { scale, area: [start, { x: end.x + shift.x, y: end.y + shift.y }] };
  return lastViewport;
});

/** In texels. */
const blurOf = (scale: number) => Math.max(SOFTNESS * scale, 0.8);

export const areasOverlap = ([a, b]: Area, [c, d]: Area) =>
  a.x <= d.x && c.x <= b.x && a.y <= d.y && c.y <= b.y;

/** A canvas whose pen works in cells. */
export class OffscreenSurface {
  readonly canvas = document.createElement("canvas");
  readonly context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  viewport: Viewport | undefined;

  /** Start again, clear or in one colour. */
  begin(framing: Viewport, colour?: string): void {
    const { canvas, context: pen } = this;
    const [[low, high], scale] = [framing.area, framing.scale];
    const width = Math.max(Math.round((high.x - low.x) * scale), 1);
    const height = Math.max(Math.round((high.y - low.y) * scale), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.viewport = framing;
    Object.assign(pen, { globalAlpha: 1, globalCompositeOperation: "source-over" });
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = colour ?? "transparent";
    if (colour) pen.fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, -low.x * scale, -low.y * scale);
  }

  fill(
    shape: Shape,
    style: string | CanvasGradient,
    how: GlobalCompositeOperation = "source-over",
  ) {
    const { path, area } = outlineOf(shape);
    if (!this.viewport || !areasOverlap(area, this.viewport.area)) return;
    Object.assign(this.context, { fillStyle: style, globalCompositeOperation: how });
    this.context.fill(path);
  }

  /** Clear all but the scene, and one texel round it. */
  crop({ width, height }: { width: number; height: number }): void {
    const texel = 1 / (this.viewport?.scale ?? 1);
    Object.assign(this.context, { fillStyle: "#000", globalCompositeOperation: "destination-in" });
    this.context.fillRect(-texel, -texel, width + 2 * texel, height + 2 * texel);
  }

  /** Lay over it another surface of the same framing. */
  composite(
    other: OffscreenSurface,
    how: GlobalCompositeOperation,
    { alpha = 1, soft = false } = {},
  ): void {
    const { context: pen } = this;
    pen.save();
    pen.resetTransform();
    Object.assign(pen, { globalCompositeOperation: how, globalAlpha: alpha });
    if (soft) pen.filter = `blur(${blurOf(this.viewport?.scale ?? 0)}px)`;
    pen.drawImage(other.canvas, 0, 0);
    pen.restore();
  }
}

/** The texels that hold these areas, with their soft edges. */
function texelsAround(areas: Area[], { area, scale }: Viewport): Rectangle {
  const bounds = new Bounds();
  for (const [low, high] of areas.filter((each) => areasOverlap(each, area)))
    bounds.addFrame(low.x, low.y, high.x, high.y);
  const texels = bounds.rectangle;
  [texels.x, texels.y] = [texels.x - area[0].x, texels.y - area[0].y];
  return texels
    .scale(scale)
    .pad(3 * blurOf(scale) + 1)
    .ceil();
}

/** A surface that is shown on the map. */
export class OffscreenSprite extends OffscreenSurface {
  private readonly source = new CanvasSource({ resource: this.canvas });
  readonly sprite = new Sprite(
    new Texture({ source: this.source, frame: new Rectangle(0, 0, 1, 1), dynamic: true }),
  );

  /** Call it once the painting is done. Nothing outside the areas `used` need be drawn. */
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
