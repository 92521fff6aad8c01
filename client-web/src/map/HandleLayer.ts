/** Round handles above the tokens, such as those of doors and lights, and their hit test. */

import { computed } from "@preact/signals";
import { Container, Sprite, type Texture } from "pixi.js";
import { clamp } from "../geometry/clamp";
import { CELL } from "../geometry/grid";
import { distance } from "../geometry/points";
import type { Point } from "../net/protocol";
import type { Layer } from "../state/kit";
import { coarsePointer } from "../ui/mediaQueries";
import { zoom } from "./camera";
import { reconcile } from "./render/layerSync";

/** A map layer that draws a sprite for each handle. */
export class HandleLayer<Handle extends Point & { id: string }> implements Layer {
  private readonly sprites = new Map<string, Sprite>();
  readonly root = new Container();

  constructor(
    private readonly handles: () => Handle[],
    private readonly textureOf: (handle: Handle) => Texture,
  ) {}

  sync(): void {
    const all = this.handles();
    const ids = all.map(({ id }) => id);
    reconcile(this.root, this.sprites, ids, () => new Sprite({ anchor: 0.5 }));
    for (const handle of all) {
      const sprite = this.sprites.get(handle.id) as Sprite;
      sprite.texture = this.textureOf(handle);
      sprite.position.set(handle.x * CELL, handle.y * CELL);
      sprite.setSize(handleSize.value * CELL);
    }
  }
}
/** A handle's diameter in cells: half a cell, within what is easy to see and to hit. */
export const handleSize = computed(() => clamp(zoom.value / 2, 16, 36) / zoom.value);

/** Returns the nearest of these handles that the point is on. */
export function handleAt<Handle extends Point>(at: Point, all: Handle[]): Handle | undefined {
  const least = coarsePointer.matches ? 18 : 0;
  const reach = Math.max(handleSize.value / 2, least / zoom.value);
  return all
    .filter((handle) => distance(handle, at) <= reach)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}
