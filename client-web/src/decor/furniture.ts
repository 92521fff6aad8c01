/** The sheet of props. */
import { type Signal, signal } from "@preact/signals";
import { Container, ImageSource, Sprite, Texture } from "pixi.js";
import { CELL } from "../map/grid";
import { type Layer, reconcile } from "../map/layer";
import { loadPicture } from "../map/pictures";
import { expected, props } from "./chosen";

const LONGEST_SIDE = 2048;

export class PropLayer implements Layer {
  private readonly sprites = new Map<string, Sprite>();
  private readonly textures = new Map<string, Signal<Texture | null>>();
  readonly root = new Container({ sortableChildren: true });

  sync(): void {
    const shown = props.value.map(expected);
    const ids = shown.map(({ id }) => id);
    reconcile(this.root, this.sprites, ids, () => new Sprite({ anchor: 0.5 }));
    for (const [zIndex, { id, picture, x, y, width, height, angle, hidden }] of shown.entries()) {
      const [sprite, texture] = [this.sprites.get(id), picture && this.texture(picture)];
      if (!sprite) continue;
      // Until its picture comes, or if it never will, a shadow keeps its place.
      const alpha = texture ? (hidden ? 0.45 : 1) : 0.2;
      Object.assign(
        sprite,
        texture ? { texture, tint: "#fff" } : { texture: Texture.WHITE, tint: "#000" },
      );
      Object.assign(sprite, { x: x * CELL, y: y * CELL, angle, alpha, zIndex });
      sprite.setSize(width * CELL, height * CELL);
    }
    this.forgetAllBut(new Set(shown.map(({ picture }) => picture)));
  }

  private texture(name: string): Texture | null {
    const known = this.textures.get(name);
    if (known) return known.value;
    const coming = signal<Texture | null>(null);
    this.textures.set(name, coming);
    void loadPicture(name, LONGEST_SIDE).then((resource) => {
      if (!resource || this.textures.get(name) !== coming) return resource?.close();
      const source = new ImageSource({ resource, autoGenerateMipmaps: true });
      coming.value = new Texture({ source });
    });
    return coming.value;
  }

  private forgetAllBut(used: Set<string | null>): void {
    for (const [name, texture] of this.textures) {
      if (used.has(name)) continue;
      this.textures.delete(name);
      texture.peek()?.source.resource.close();
      texture.peek()?.destroy(true);
    }
  }
}
