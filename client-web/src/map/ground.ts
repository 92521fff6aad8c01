/** The scene's picture. */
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
  private readonly texture = signal<Texture | null>(null);
  private wanted: string | null = null;
  readonly root = new Container({ children: [this.floor, this.picture] });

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
