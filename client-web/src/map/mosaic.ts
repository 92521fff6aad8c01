/** The tiles of a large picture that the window shows, at the scale that it shows them. */
import { signal } from "@preact/signals";
import { Container, ImageSource, Rectangle, Sprite, Texture } from "pixi.js";
import { pictureUrl } from "../net/http";
import type { SceneView, Tiling } from "../net/protocol";
import { toCells, zoom } from "./camera";
import { CELL, clamp } from "./grid";
import { loadBitmap } from "./pictures";

/** Each takes a megabyte. A window that would need more gets a coarser level. */
const MOST_TILES = 96;
/** A browser opens six connections to a server, and portraits need some. */
const MOST_LOADING = 4;

interface Place {
  level: number;
  column: number;
  row: number;
}

const keyOf = ({ level, column, row }: Place) => `${level}-${column}-${row}`;

export function release(texture: Texture): void {
  const bitmap: ImageBitmap = texture.source.resource;
  texture.destroy(true);
  bitmap.close();
}

/** Those in the window, its middle first; none if the preview is sharp enough. */
function placesInSight(scene: SceneView, tiling: Tiling): Place[] {
  const [across, down] = [tiling.width / scene.width, tiling.height / scene.height];
  const [from, to] = [toCells({ x: 0, y: 0 }), toCells({ x: innerWidth, y: innerHeight })];
  const shrunk = Math.min(across, down) / (zoom.value * Math.min(devicePixelRatio, 2));
  const sharp = Math.floor(Math.log2(shrunk) + 0.25);
  for (let level = Math.max(sharp, tiling.finest); level < tiling.levels; level++) {
    const side = tiling.tile << level;
    const span = (start: number, end: number, size: number) => [
      Math.floor(clamp(start, 0, size) / side),
      Math.ceil(clamp(end, 0, size) / side),
    ];
    const [left = 0, right = 0] = span(from.x * across, to.x * across, tiling.width);
    const [top = 0, bottom = 0] = span(from.y * down, to.y * down, tiling.height);
    if ((right - left) * (bottom - top) > MOST_TILES) continue;
    const places = [];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) places.push({ level, column, row });
    }
    const offCentre = ({ column, row }: Place) =>
      Math.hypot(2 * column + 1 - left - right, 2 * row + 1 - top - bottom);
    return places.sort((a, b) => offCentre(a) - offCentre(b));
  }
  return [];
}

/** Its units are the picture's pixels. */
export class Mosaic extends Container {
  /** From the longest unwanted to the latest wanted. One that could not be had is blank. */
  private readonly tiles = new Map<string, Sprite>();
  private readonly loading = new Set<string>();
  private readonly arrivals = signal(0);
  private readonly stop = new AbortController();

  constructor(private readonly picture: string) {
    super({ sortableChildren: true });
  }

  cover(scene: SceneView, tiling: Tiling): void {
    void this.arrivals.value;
    this.scale.set((scene.width * CELL) / tiling.width, (scene.height * CELL) / tiling.height);
    const places = placesInSight(scene, tiling);
    const missing = places.filter((place) => !this.tiles.has(keyOf(place)));
    // Until the right tiles have come, those of a neighbouring scale are better than the preview.
    const level = places[0]?.level ?? Number.POSITIVE_INFINITY;
    for (const tile of this.tiles.values()) {
      tile.visible = missing.length > 0 && -tile.zIndex >= level - 1;
    }
    for (const key of places.map(keyOf)) {
      const tile = this.tiles.get(key);
      if (!tile) continue;
      tile.visible = true;
      this.tiles.delete(key);
      this.tiles.set(key, tile);
    }
    for (const key of this.tiles.keys()) if (this.tiles.size > MOST_TILES) this.drop(key);
    for (const place of missing) {
      const room = this.loading.size < MOST_LOADING;
      if (room && !this.loading.has(keyOf(place))) void this.load(place, tiling);
    }
  }

  override destroy(): void {
    this.stop.abort();
    for (const key of this.tiles.keys()) this.drop(key);
    super.destroy();
  }

  private drop(key: string): void {
    const tile = this.tiles.get(key) as Sprite;
    const texture = tile.texture;
    this.tiles.delete(key);
    tile.destroy();
    if (texture !== Texture.EMPTY) release(texture);
  }

  private async load(place: Place, tiling: Tiling): Promise<void> {
    const key = keyOf(place);
    this.loading.add(key);
    const bitmap = await loadBitmap(`${pictureUrl(this.picture)}/tiles/${key}`, this.stop.signal);
    if (this.destroyed) return bitmap?.close();
    this.loading.delete(key);
    this.tiles.set(key, this.addChild(bitmap ? laid(bitmap, place, tiling) : new Sprite()));
    this.arrivals.value++;
  }
}

function laid(resource: ImageBitmap, { level, column, row }: Place, tiling: Tiling): Sprite {
  const side = tiling.tile << level;
  const [x, y] = [column * side, row * side];
  const [width, height] = [Math.min(side, tiling.width - x), Math.min(side, tiling.height - y)];
  const [left, top] = [column && tiling.overlap, row && tiling.overlap];
  const frame = new Rectangle(left, top, width / 2 ** level, height / 2 ** level);
  const texture = new Texture({ source: new ImageSource({ resource }), frame });
  return new Sprite({ texture, x, y, width, height, zIndex: -level });
}
