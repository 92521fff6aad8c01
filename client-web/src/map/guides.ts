/** What helps the hand: the selection box, and where dragged tokens will land. */
import { signal } from "@preact/signals";
import { Container, Graphics } from "pixi.js";
import { formatDistance } from "../i18n";
import type { Move, Point } from "../net/protocol";
import { scene } from "../state/desk";
import { view } from "../state/view";
import { zoom } from "./camera";
import { CELL, distance } from "./grid";
import type { Layer } from "./layer";
import { ACCENT, INK, lettering } from "./textures";

export const box = signal<[Point, Point] | null>(null);
/** The token under the pointer comes first. */
export const landings = signal<Move[]>([]);

export class GuideLayer implements Layer {
  private readonly marks = new Graphics();
  private readonly measure = lettering("", ACCENT);
  readonly root = new Container({ children: [this.marks, this.measure] });

  sync(): void {
    const pixel = CELL / zoom.value;
    this.marks.clear();
    this.measure.visible = false;
    if (box.value) {
      const [a, b] = box.value;
      this.frame(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    }
    for (const [index, to] of landings.value.entries()) {
      const from = view.tokens.value[to.id];
      if (!from || !scene.value) continue;
      this.frame(to.x - from.size / 2, to.y - from.size / 2, from.size, from.size);
      if (index > 0) continue;
      for (const [color, width] of [[INK, 5] as const, [ACCENT, 2.5] as const]) {
        this.marks.moveTo(from.x * CELL, from.y * CELL).lineTo(to.x * CELL, to.y * CELL);
        this.marks.circle(from.x * CELL, from.y * CELL, 3 * pixel);
        this.marks.stroke({ color, width: width * pixel, cap: "round" });
      }
      this.measure.visible = true;
      this.measure.text = formatDistance(
        distance(from, to) * scene.value.distance,
        scene.value.unit,
      );
      this.measure.anchor.set(0.5, 1);
      this.measure.scale.set(1.25 * pixel);
      this.measure.position.set(to.x * CELL, (to.y - from.size / 2 - 0.45) * CELL);
    }
  }

  private frame(x: number, y: number, width: number, height: number): void {
    this.marks.roundRect(x * CELL, y * CELL, width * CELL, height * CELL, 6);
    this.marks.fill({ color: ACCENT, alpha: 0.18 });
    this.marks.stroke({ color: ACCENT, width: (1.5 * CELL) / zoom.value });
  }
}
