/** The cache of one picture's masked tiles. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { ArtTiles } from "../../net/protocol";
import { MAX_TILES } from "./tileLayout";

/** Tiles that are fetched together are shown together, so that new ground has no square edge. */
const MAX_BATCH = 16;
const RETRY_MS = 3000;
/** The overview only stands in for missing tiles, so it waits for a pause in movement. */
const OVERVIEW_DELAY_MS = 1000;

const batches = signal(0);
/** Whether tiles of any picture are on their way. */
export const awaitsTiles = computed(() => batches.value > 0);

export interface TileStore<Tile> {
  /** Fetches a tile, and rejects if it is unavailable for now. */
  load(url: string, name: string): Promise<Tile>;
  drop(tile: Tile): void;
}

/** Fetches a picture's masked tiles in batches, and evicts them as their index changes. */
export class MaskedTileCache<Tile> {
  /** The cached tiles, from the least to the most recently wanted. */
  private readonly held = new Map<string, { tile: Tile; version: string }>();
  private url = "";
  private versions: ArtTiles["versions"] = {};
  private wanted: string[] = [];
  private busy = false;
  private closed = false;
  private failedUrl: string | null = null;
  private timer = 0;
  private readonly arrivalCount = signal(0);
  /** A counter that rises with each batch that changes what is shown. */
  readonly arrivals: ReadonlySignal<number> = this.arrivalCount;
  /** The error of a tile that failed in the last batch, or null. */
  error: unknown = null;

  constructor(
    /** The name of the tile that holds the whole picture. */
    private readonly overview: string,
    private readonly store: TileStore<Tile>,
  ) {}

  /** Signals that the shown tiles have changed, so that the picture is drawn again. */
  noteChange(): void {
    this.arrivalCount.value++;
  }

  /** The share of the wanted tiles that are held, whatever their version. */
  get share(): number {
    const held = this.wanted.filter((name) => this.held.has(name));
    return this.wanted.length ? held.length / this.wanted.length : 1;
  }

  get upToDate(): boolean {
    return this.wanted.every((name) => this.isCurrent(name));
  }

  /**
   * Returns each cached tile. An outdated one that is wanted stays until its successor has come.
   */
  tiles(): { tile: Tile; wanted: boolean }[] {
    return [...this.held].map(([name, { tile }]) => ({ tile, wanted: this.wanted.includes(name) }));
  }

  /**
   * Takes a new index and the tiles in view. An index that is `outdated` starts no fetch, which
   * would only delay those of its successor.
   */
  update(url: string, versions: ArtTiles["versions"], inView: string[], outdated = false): void {
    if (url !== this.url) this.later(OVERVIEW_DELAY_MS);
    Object.assign(this, { url, versions, wanted: inView.filter((name) => name in versions) });
    for (const name of this.wanted) {
      const entry = this.held.get(name);
      if (entry && this.held.delete(name)) this.held.set(name, entry);
    }
    const complete = this.share === 1;
    for (const name of this.held.keys()) {
      const spare = name !== this.overview && !this.wanted.includes(name);
      const useless = (complete && !this.isCurrent(name)) || this.held.size > MAX_TILES;
      if (!(name in versions) || (spare && useless)) this.forget(name);
    }
    if (!outdated) void this.fetchNext();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    for (const name of this.held.keys()) this.forget(name);
  }

  private isCurrent(name: string): boolean {
    return this.held.get(name)?.version === this.versions[name];
  }

  private forget(name: string): void {
    const entry = this.held.get(name);
    if (entry) this.store.drop(entry.tile);
    this.held.delete(name);
  }

  private later(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.failedUrl = null;
      void this.fetchNext();
    }, ms);
  }

  private nextBatch(): string[] {
    const overview = this.isCurrent(this.overview) ? [] : [this.overview];
    if (!this.held.size) return overview;
    const needed = this.wanted.filter((name) => !this.isCurrent(name));
    needed.sort((a, b) => Number(this.held.has(b)) - Number(this.held.has(a)));
    return needed.length || this.timer ? needed.slice(0, MAX_BATCH) : overview;
  }

  private async fetchNext(): Promise<void> {
    const { url, versions } = this;
    const names = this.busy || this.closed || url === this.failedUrl ? [] : this.nextBatch();
    if (!names.length) return;
    this.busy = true;
    batches.value = batches.peek() + 1;
    const loads = names.map(async (name) => {
      const version = versions[name] as string;
      return { name, version, tile: await this.store.load(`${url}/${name}/${version}`, name) };
    });
    const results = await Promise.allSettled(loads);
    this.busy = false;
    const unseen = this.share === 1 && !this.error && !names.some((n) => this.wanted.includes(n));
    this.error = results.find((result) => result.status === "rejected")?.reason ?? null;
    for (const result of results) {
      if (result.status === "rejected") continue;
      this.forget(result.value.name);
      this.held.set(result.value.name, result.value);
    }
    if (this.closed) this.close();
    else if (this.error) {
      this.failedUrl = url;
      this.later(RETRY_MS);
    }
    batch(() => {
      batches.value--;
      if (!unseen || this.error) this.noteChange();
      void this.fetchNext();
    });
  }
}
