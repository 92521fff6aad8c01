/** The tiles of a large picture that the window shows, at the scale that it shows them. */

import { signal } from "@preact/signals";
import { Container, Sprite } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { pictureUrl } from "../../net/http";
import type { SceneView, Tiling } from "../../net/protocol";
import { loadBitmap } from "./bitmaps";
import {
  MAX_TILES,
  releaseTile,
  scenePlacement,
  sharpLevel,
  type TileAddress,
  tileName,
  tileSprite,
  tilesInView,
} from "./tileLayout";

/** A browser opens six connections to a server, and portraits need some. */
const MAX_LOADING = 4;

/** A container that loads and shows a large picture's tiles. Its units are the picture's pixels. */
export class TiledPicture extends Container {
  /** The tiles, from the least to the most recently wanted. One that failed to load is blank. */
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
    const finest = Math.max(sharpLevel(scenePlacement(scene), tiling), tiling.finest);
    // There are none if the preview is sharp enough.
    const addresses = tilesInView(scenePlacement(scene), tiling, finest);
    const missing = addresses.filter((address) => !this.tiles.has(tileName(address)));
    // Until the right tiles have come, those of a neighbouring scale are better than the preview.
    const level = addresses[0]?.level ?? Number.POSITIVE_INFINITY;
    for (const tile of this.tiles.values()) {
      tile.visible = missing.length > 0 && -tile.zIndex >= level - 1;
    }
    for (const key of addresses.map(tileName)) {
      const tile = this.tiles.get(key);
      if (!tile) continue;
      tile.visible = true;
      this.tiles.delete(key);
      this.tiles.set(key, tile);
    }
    for (const key of this.tiles.keys()) if (this.tiles.size > MAX_TILES) this.drop(key);
    for (const address of missing) {
      const room = this.loading.size < MAX_LOADING;
      if (room && !this.loading.has(tileName(address))) void this.load(address, tiling);
    }
  }

  override destroy(): void {
    this.stop.abort();
    for (const key of this.tiles.keys()) this.drop(key);
    super.destroy();
  }

  private drop(key: string): void {
    releaseTile(this.tiles.get(key) as Sprite);
    this.tiles.delete(key);
  }

  private async load(address: TileAddress, tiling: Tiling): Promise<void> {
    const key = tileName(address);
    this.loading.add(key);
    const bitmap = await loadBitmap(`${pictureUrl(this.picture)}/tiles/${key}`, this.stop.signal);
    if (this.destroyed) return bitmap?.close();
    this.loading.delete(key);
    this.tiles.set(key, this.addChild(bitmap ? tileSprite(bitmap, address, tiling) : new Sprite()));
    this.arrivals.value++;
  }
}
