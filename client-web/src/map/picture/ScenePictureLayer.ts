/**
 * Draws the scene's picture: whole if it is small, a preview with tiles over it, or masked tiles.
 */

import { computed, signal } from "@preact/signals";
import { Color, Container, Graphics, ImageSource, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { pictureUrl, previewUrl } from "../../net/http";
import type { SceneView, Tiling } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import type { Layer } from "../../state/kit";
import { view } from "../../state/view";
import { FOG_COLOUR } from "../../ui/colours";
import { loadBitmap } from "./bitmaps";
import { type LoadingProgress, reportLoading } from "./loadingProgress";
import { MaskedTiledPicture } from "./MaskedTiledPicture";
import { TiledPicture } from "./TiledPicture";
import { releaseTexture, scenePlacement } from "./tileLayout";
import { followTiling } from "./tilingProgress";

const CLEAR = [0, 0, 0, 0];
const FOGGED = new Color(FOG_COLOUR).toArray();

/** Whether fog surrounds a masked picture, so that the whole canvas can start in its colour. */
const fogged = computed(() => !!scene.value?.masked && !!view.sight.value[scene.value.id]?.area);

/** The map layer that loads and draws the scene's picture, or a plain floor. */
export class ScenePictureLayer implements Layer {
  private readonly floor = new Graphics();
  private readonly picture = new Sprite();
  private readonly texture = signal<Texture | null>(null);
  private readonly tiling = signal<Tiling | null>(null);
  private tiles: TiledPicture | null = null;
  private masked: MaskedTiledPicture | null = null;
  private sceneId: string | undefined;
  private wanted: string | null = null;
  private loading = new AbortController();
  readonly root: Container = new Container({ children: [this.floor, this.picture] });

  get hasPicture(): boolean {
    return this.masked?.upToDate ?? this.picture.texture !== Texture.EMPTY;
  }

  /** The colour that the canvas is cleared to, which costs far less than drawing a floor. */
  get backdrop(): number[] {
    return this.floor.visible ? CLEAR : FOGGED;
  }

  sync(): void {
    const shown = scene.value;
    const sameScene = shown?.id === this.sceneId;
    this.sceneId = shown?.id;
    this.syncMasked(shown, sameScene);
    // When fog comes to a scene or leaves it, its picture stays in one form until the other loads.
    const bridging = sameScene && shown?.masked && !this.masked?.loaded && this.texture.peek();
    if ((shown?.picture ?? null) !== this.wanted && !bridging) this.change(shown?.picture ?? null);
    if (shown?.masked && this.masked) reportLoading(progressOf(this.masked));
    else if (!this.wanted) reportLoading(null);
    this.picture.texture = this.texture.value ?? Texture.EMPTY;
    this.picture.visible = this.texture.value !== null;
    this.floor.visible = !fogged.value;
    this.root.visible = shown !== null;
    if (!shown) return;

    const [width, height] = [shown.width * CELL, shown.height * CELL];
    this.picture.setSize(width, height);
    this.floor.clear().rect(0, 0, width, height);
    this.floor.fill(this.masked ? FOG_COLOUR : shown.picture ? "#1b1f2a" : "#cdbf9f");
    if (shown.picture && this.tiling.value?.levels) {
      this.tiles ??= this.root.addChild(new TiledPicture(shown.picture));
      this.tiles.cover(shown, this.tiling.value);
    }
  }

  private syncMasked(shown: SceneView | null, sameScene: boolean): void {
    if (!sameScene || !(shown?.masked || (shown?.picture && !this.texture.value))) {
      this.masked?.destroy();
      this.masked = null;
    }
    if (!shown?.masked) return;
    this.masked ??= this.root.addChildAt(new MaskedTiledPicture(shown.id), 1);
    this.masked.cover(scenePlacement(shown));
  }

  private change(name: string | null): void {
    const old = this.texture.peek();
    this.wanted = name;
    this.loading.abort();
    this.loading = new AbortController();
    this.texture.value = this.tiling.value = null;
    this.picture.texture = Texture.EMPTY;
    releaseTexture(old);
    this.tiles?.destroy();
    this.tiles = null;
    if (name) void this.follow(name, this.loading.signal);
  }

  private async follow(name: string, stop: AbortSignal): Promise<void> {
    let begun = false;
    reportLoading("waiting");
    for await (const tiling of followTiling(name, stop)) {
      const whole = tiling?.levels === 0;
      if (!begun) void this.load(whole ? pictureUrl(name) : previewUrl(name, 2048), stop);
      begun = true;
      if (tiling && tiling.finest !== this.tiling.peek()?.finest) this.tiling.value = tiling;
    }
    if (!begun && !stop.aborted) reportLoading(null);
  }

  private async load(url: string, stop: AbortSignal): Promise<void> {
    const resource = await loadBitmap(url, stop, (share) => {
      if (!stop.aborted) reportLoading(share);
    });
    if (stop.aborted) return resource?.close();
    reportLoading(null);
    if (!resource) return;
    const source = new ImageSource({ resource, autoGenerateMipmaps: true });
    this.texture.value = new Texture({ source });
  }
}

/** Returns the progress of a scene's first tiles. Those of a move come too soon to need a bar. */
function progressOf(masked: MaskedTiledPicture): LoadingProgress {
  if (masked.failed) return "failed";
  return masked.loaded ? null : masked.share || "waiting";
}
