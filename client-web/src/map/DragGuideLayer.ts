/** The guides shown during a drag: the selection box, and where dragged tokens will land. */

import { CELL, cornersOf, footprint, type GridLayout, isHex } from "../geometry/grid";
import { type Area, areaAround, minus } from "../geometry/points";
import type { Move, Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { scene } from "../state/currentScene";
import type { Layer } from "../state/kit";
import { view } from "../state/view";
import { ACCENT_COLOUR } from "../ui/colours";
import { zoom } from "./camera";
import { scaledPoints } from "./render/polygons";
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
    if (box.value) this.frame(areaAround(box.value));
    for (const to of dropTargets.value) {
      const size = view.tokens.value[to.id]?.size;
      if (!size || !scene.value) continue;
      if (scene.value.grid === "square") this.frame(areaAround([to], size / 2));
      else if (isHex(scene.value)) this.hexes(to, size, scene.value);
    }
  }

  private frame([low, high]: Area): void {
    const size = minus(high, low);
    this.root.roundRect(low.x * CELL, low.y * CELL, size.x * CELL, size.y * CELL, 6);
    this.tint();
  }

  private hexes(at: Point, size: number, layout: GridLayout): void {
    for (const centre of footprint(at, size, layout))
      this.root.poly(scaledPoints(cornersOf(centre, layout)));
    this.tint();
  }

  private tint(): void {
    this.root.fill({ color: ACCENT_COLOUR, alpha: 0.18 });
    this.root.stroke({ color: ACCENT_COLOUR, width: (1.5 * CELL) / zoom.value });
  }
}
