/** Draws the scene's props. */

import { type Signal, signal } from "@preact/signals";
import { Container, ImageSource, Sprite, Texture } from "pixi.js";
import { CELL } from "../../geometry/grid";
import { withObjectEdits } from "../../map/objectSelection";
import { loadPicture } from "../../map/picture/bitmaps";
import { MaskedTiledPicture } from "../../map/picture/MaskedTiledPicture";
import { releaseTexture } from "../../map/picture/tileLayout";
import { reconcile } from "../../map/render/layerSync";
import type { PropView } from "../../net/protocol";
import type { Layer } from "../../state/kit";
import { sceneProps } from "./sceneProps";

const MAX_TEXTURE_SIDE = 2048;

/**
 * One prop's picture. Between masked tiles and the whole picture, one stays until the other loads.
 */
class PropSprite extends Container {
  private readonly sprite = this.addChild(new Sprite({ anchor: 0.5 }));
  private tiles: MaskedTiledPicture | null = null;
  /** The name of the whole picture that it shows or awaits. */
  picture: string | null = null;

  show(prop: PropView, textureOf: (name: string) => Texture | null): void {
    if (prop.masked) this.tiles ??= this.addChild(new MaskedTiledPicture(prop.id));
    this.tiles?.cover(prop);
    if (!prop.masked || this.tiles?.loaded) this.picture = prop.picture;
    const texture = this.picture ? textureOf(this.picture) : null;
    if (!prop.masked && (texture || !prop.picture)) {
      this.tiles?.destroy();
      this.tiles = null;
    }
    if (this.tiles) this.tiles.visible = !texture;
    // Until its picture comes, or if it never will, a shadow keeps its place.
    const look = texture
      ? { texture, tint: "#fff", alpha: prop.hidden ? 0.45 : 1, visible: true }
      : { texture: Texture.WHITE, tint: "#000", alpha: 0.2, visible: !this.tiles };
    Object.assign(this.sprite, look, { x: prop.x * CELL, y: prop.y * CELL, angle: prop.angle });
    this.sprite.setSize(prop.width * CELL, prop.height * CELL);
  }
}

/** The map layer that draws props, and holds their textures. */
export class PropLayer implements Layer {
  private readonly sprites = new Map<string, PropSprite>();
  private readonly textures = new Map<string, Signal<Texture | null>>();
  readonly root = new Container({ sortableChildren: true });

  sync(): void {
    const shown = sceneProps.value.map(withObjectEdits);
    const ids = shown.map(({ id }) => id);
    reconcile(this.root, this.sprites, ids, () => new PropSprite());
    for (const [zIndex, prop] of shown.entries()) {
      const sprite = this.sprites.get(prop.id) as PropSprite;
      sprite.zIndex = zIndex;
      sprite.show(prop, (name) => this.texture(name));
    }
    this.forgetAllBut(new Set([...this.sprites.values()].map(({ picture }) => picture)));
  }

  private texture(name: string): Texture | null {
    const known = this.textures.get(name);
    if (known) return known.value;
    const coming = signal<Texture | null>(null);
    this.textures.set(name, coming);
    void loadPicture(name, MAX_TEXTURE_SIDE).then((resource) => {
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
      releaseTexture(texture.peek());
    }
  }
}
