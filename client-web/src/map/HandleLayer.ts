/** Round handles above the tokens, such as those of doors and lights, and finding one. */

import { computed } from "@preact/signals";
import { Container, Sprite, type Texture } from "pixi.js";
import { CELL, clamp } from "../geometry/grid";
import { distance } from "../geometry/points";
import type { Point } from "../net/protocol";
import type { Layer } from "../state/kit";
import { coarsePointer } from "../ui/mediaQueries";
import { zoom } from "./camera";
import { reconcile } from "./render/layerSync";

export class HandleLayer<Handle extends Point & { id: string }> implements Layer {
  private readonly sprites = new Map<string, Sprite>();
  readonly root = new Container();

  constructor(
    private readonly handles: () => Handle[],
    private readonly look: (handle: Handle) => Texture,
  ) {}

  sync(): void {
    const all = this.handles();
    const ids = all.map(({ id }) => id);
    reconcile(this.root, this.sprites, ids, () => new Sprite({ anchor: 0.5 }));
    for (const one of all) {
      const sprite = this.sprites.get(one.id) as Sprite;
      sprite.texture = this.look(one);
      sprite.position.set(one.x * CELL, one.y * CELL);
      sprite.setSize(handleSize.value * CELL);
    }
  }
}
/** In cells: part of one, within what is easy to see and to hit. */
export const handleSize = computed(() => clamp(zoom.value / 2, 16, 36) / zoom.value);

/** The nearest of some handles, if the point is on it. */
export function handleAt<One extends Point>(at: Point, all: One[]): One | undefined {
  const least = coarsePointer.matches ? 18 : 0;
  const reach = Math.max(handleSize.value / 2, least / zoom.value);
  return all
    .filter((one) => distance(one, at) <= reach)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}
