/** The guides shown during a drag: the selection box, and where dragged tokens will land. */

import { CELL, cornersOf, footprint, type GridLayout, isHex } from "../geometry/grid";
import type { Move, Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { scene } from "../state/currentScene";
import type { Layer } from "../state/kit";
import { view } from "../state/view";
import { ACCENT_COLOUR } from "../ui/colours";
import { zoom } from "./camera";
import { createGraphics } from "./render/softwareWebgl";

const [box, showSelectionBox] = createSignal<[Point, Point] | null>(null);

export { showSelectionBox };
/** Where the dragged tokens will land. The token under the pointer comes first. */
export const [dropTargets, showDropTargets] = createSignal<Move[]>([]);

/** The map layer that draws the selection box and the cells under dragged tokens. */
export class DragGuideLayer implements Layer {
  readonly root = createGraphics();

  sync(): void {
    this.root.clear();
    if (box.value) {
      const [a, b] = box.value;
      const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      this.frame(Math.min(a.x, b.x), Math.min(a.y, b.y), width, height);
    }
    for (const to of dropTargets.value) {
      const size = view.tokens.value[to.id]?.size;
      if (!size || !scene.value) continue;
      if (scene.value.grid === "square") this.frame(to.x - size / 2, to.y - size / 2, size, size);
      else if (isHex(scene.value)) this.hexes(to, size, scene.value);
    }
  }

  private frame(x: number, y: number, width: number, height: number): void {
    this.root.roundRect(x * CELL, y * CELL, width * CELL, height * CELL, 6);
    this.tint();
  }

  private hexes(at: Point, size: number, layout: GridLayout): void {
    for (const centre of footprint(at, size, layout))
      this.root.poly(cornersOf(centre, layout).flatMap(({ x, y }) => [x * CELL, y * CELL]));
    this.tint();
  }

  private tint(): void {
    this.root.fill({ color: ACCENT_COLOUR, alpha: 0.18 });
    this.root.stroke({ color: ACCENT_COLOUR, width: (1.5 * CELL) / zoom.value });
  }
}
