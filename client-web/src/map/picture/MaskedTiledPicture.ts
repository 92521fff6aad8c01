/** A scene's or a prop's picture, drawn from the masked tiles that this seat may have. */

import { computed } from "@preact/signals";
import { Container, type Sprite } from "pixi.js";
import type { RotatedBox } from "../../geometry/boxes";
import { CELL } from "../../geometry/grid";
import type { ArtTiles } from "../../net/protocol";
import { MaskedTileCache } from "./maskedTileCache";
import { awaitsIndex, maskedTileIndex } from "./maskedTileIndex";
import {
  parseTileName,
  releaseTile,
  sharpLevel,
  tileName,
  tileSprite,
  tilesInView,
} from "./tileLayout";

/** The HTTP status with which the server says that it could not cut the picture into tiles. */
const TILING_FAILED = 400;

const sizeOf = (listing?: ArtTiles) => (listing ? `${listing.width}x${listing.height}` : "");

/** A container that shows a picture's masked tiles. Its units are the picture's pixels. */
export class MaskedTiledPicture extends Container {
  private tiles: MaskedTileCache<Sprite> | null = null;
  private size = "";
  private inView: string[] = [];
  private readonly listedSize = computed(() => sizeOf(maskedTileIndex.value?.pictures[this.id]));
  private readonly unsubscribe: () => void;
  private readonly stop = new AbortController();
  /** Whether it has once covered the window. */
  loaded = false;

  /** `id` is the scene's or the prop's. */
  constructor(private readonly id: string) {
    super({ sortableChildren: true });
    // A new list starts its fetches without a frame, which would show nothing new and delay them.
    this.unsubscribe = maskedTileIndex.subscribe((index) => {
      const [tiles, listing] = [this.tiles, index?.pictures[id]];
      if (!index || !listing || !tiles || sizeOf(listing) !== this.size) return;
      const held = tiles.tiles().length;
      tiles.update(`${index.url}/${id}`, listing.versions, this.inView);
      if (tiles.tiles().length < held) tiles.noteChange();
    });
  }

  get share(): number {
    return this.tiles?.share ?? 0;
  }

  get upToDate(): boolean {
    return !awaitsIndex.peek() && (this.tiles?.upToDate ?? false);
  }

  get failed(): boolean {
    return this.tiles?.error === TILING_FAILED;
  }

  /** Shows the tiles that the window needs, and reads the signals on which they depend. */
  cover(placement: RotatedBox): void {
    void this.listedSize.value;
    const index = maskedTileIndex.peek();
    const listing = index?.pictures[this.id];
    if (index && listing) this.follow(`${index.url}/${this.id}`, listing, placement);
    // The server leaves out a picture whose file is lost.
    else if (!awaitsIndex.value && index) this.loaded = true;
    const { x, y, width, height, angle } = placement;
    this.position.set(x * CELL, y * CELL);
    this.angle = angle;
    // The pivot is the picture's centre, and so half of its size.
    this.scale.set(
      (width * CELL) / (2 * this.pivot.x || 1),
      (height * CELL) / (2 * this.pivot.y || 1),
    );
  }

  override destroy(): void {
    this.unsubscribe();
    this.stop.abort();
    this.tiles?.close();
    super.destroy();
  }

  private follow(url: string, listing: ArtTiles, placement: RotatedBox): void {
    const tiles = this.tilesOf(listing);
    void tiles.arrivals.value;
    const level = Math.min(sharpLevel(placement, listing), listing.levels - 1);
    this.inView = tilesInView(placement, listing, level).map(tileName);
    tiles.update(url, listing.versions, this.inView, awaitsIndex.peek());
    const complete = tiles.share === 1;
    this.loaded ||= complete;
    for (const { tile, wanted } of tiles.tiles()) {
      if (!tile.parent) this.addChild(tile);
      // Until the right tiles have come, those of other levels show through the gaps.
      tile.visible = wanted || !complete;
      tile.zIndex = wanted ? 1 : -parseTileName(tile.label).level;
    }
  }

  private tilesOf(listing: ArtTiles): MaskedTileCache<Sprite> {
    const size = sizeOf(listing);
    if (this.tiles && size === this.size) return this.tiles;
    this.tiles?.close();
    this.size = size;
    this.pivot.set(listing.width / 2, listing.height / 2);
    const overview = tileName({ level: listing.levels - 1, column: 0, row: 0 });
    this.tiles = new MaskedTileCache(overview, {
      drop: releaseTile,
      load: async (url, name) => {
        const response = await fetch(url, { signal: this.stop.signal });
        if (!response.ok) throw response.status;
        const bitmap = await createImageBitmap(await response.blob());
        const tile = tileSprite(bitmap, parseTileName(name), listing, name === overview);
        return Object.assign(tile, { label: name });
      },
    });
    return this.tiles;
  }
}
