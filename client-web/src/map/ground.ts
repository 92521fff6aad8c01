/** The scene's picture and its grid. */
import { signal } from "@preact/signals";
import { Container, Graphics, ImageSource, Sprite, Texture } from "pixi.js";
import { scene } from "../state/desk";
import { CELL } from "./grid";
import type { Layer } from "./layer";
import { loadPicture } from "./pictures";

/** The largest texture that every device we care about accepts. */
const LONGEST_SIDE = 8192;

export class GroundLayer implements Layer {
  private readonly floor = new Graphics();
  private readonly picture = new Sprite();
  private readonly grid = new Graphics();
  private readonly texture = signal<Texture | null>(null);
  private wanted: string | null = null;
  readonly root = new Container({ children: [this.floor, this.picture, this.grid] });

  sync(): void {
    const shown = scene.value;
    if ((shown?.picture ?? null) !== this.wanted) void this.load(shown?.picture ?? null);
    this.picture.texture = this.texture.value ?? Texture.EMPTY;
    this.root.visible = shown !== null;
    if (!shown) return;

    const [width, height] = [shown.width * CELL, shown.height * CELL];
    this.picture.setSize(width, height);
    this.floor.clear().rect(0, 0, width, height);
    this.floor.fill(shown.picture ? "#1b1f2a" : "#cdbf9f");
    this.grid.clear();
    if (!shown.grid_shown) return;
    // A dark and a pale line, so that the grid shows on snow and in a cave.
    for (const [color, alpha] of [["#000", 0.26] as const, ["#fff", 0.07] as const]) {
      for (let x = 0; x <= width; x += CELL) this.grid.moveTo(x, 0).lineTo(x, height);
      for (let y = 0; y <= height; y += CELL) this.grid.moveTo(0, y).lineTo(width, y);
      this.grid.stroke({ color, alpha, pixelLine: true });
    }
  }

  private async load(name: string | null): Promise<void> {
    const old = this.texture.peek();
    this.wanted = name;
    this.texture.value = null;
    this.picture.texture = Texture.EMPTY;
    old?.source.resource.close();
    old?.destroy(true);
    const resource = name ? await loadPicture(name, LONGEST_SIDE) : null;
    if (resource && this.wanted === name && !this.texture.peek()) {
      const source = new ImageSource({ resource, autoGenerateMipmaps: true });
      this.texture.value = new Texture({ source });
    }
  }
}
