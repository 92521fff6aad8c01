/** The scene's picture: whole if it is small, and otherwise a preview with tiles over it. */
import { signal } from "@preact/signals";
import { Container, Graphics, ImageSource, Sprite, Texture } from "pixi.js";
import { pictureUrl } from "../net/http";
import type { Tiling } from "../net/protocol";
import { scene } from "../state/desk";
import { CELL } from "./grid";
import type { Layer } from "./layer";
import { Mosaic, release } from "./mosaic";
import { loadBitmap, previewUrl } from "./pictures";
import { followTiling } from "./tiling";

export class GroundLayer implements Layer {
  private readonly floor = new Graphics();
  private readonly picture = new Sprite();
  private readonly texture = signal<Texture | null>(null);
  private readonly tiling = signal<Tiling | null>(null);
  private mosaic: Mosaic | null = null;
  private wanted: string | null = null;
  private loading = new AbortController();
  readonly root: Container = new Container({ children: [this.floor, this.picture] });

  get pictured(): boolean {
    return this.picture.texture !== Texture.EMPTY;
  }

  sync(): void {
    const shown = scene.value;
    if ((shown?.picture ?? null) !== this.wanted) this.change(shown?.picture ?? null);
    this.picture.texture = this.texture.value ?? Texture.EMPTY;
    this.root.visible = shown !== null;
    if (!shown) return;

    const [width, height] = [shown.width * CELL, shown.height * CELL];
    this.picture.setSize(width, height);
    this.floor.clear().rect(0, 0, width, height);
    this.floor.fill(shown.picture ? "#1b1f2a" : "#cdbf9f");
    if (shown.picture && this.tiling.value?.levels) {
      this.mosaic ??= this.root.addChild(new Mosaic(shown.picture));
      this.mosaic.cover(shown, this.tiling.value);
    }
  }

  private change(name: string | null): void {
    const old = this.texture.peek();
    this.wanted = name;
    this.loading.abort();
    this.loading = new AbortController();
    this.texture.value = this.tiling.value = null;
    this.picture.texture = Texture.EMPTY;
    if (old) release(old);
    this.mosaic?.destroy();
    this.mosaic = null;
    if (name) void this.follow(name, this.loading.signal);
  }

  private async follow(name: string, stop: AbortSignal): Promise<void> {
    let begun = false;
    for await (const tiling of followTiling(name, stop)) {
      const whole = tiling?.levels === 0;
      if (!begun) void this.load(whole ? pictureUrl(name) : previewUrl(name, 2048), stop);
      begun = true;
      if (tiling && tiling.finest !== this.tiling.peek()?.finest) this.tiling.value = tiling;
    }
  }

  private async load(url: string, stop: AbortSignal): Promise<void> {
    const resource = await loadBitmap(url, stop);
    if (!resource || stop.aborted) return resource?.close();
    const source = new ImageSource({ resource, autoGenerateMipmaps: true });
    this.texture.value = new Texture({ source });
  }
}
