/** The grid's lines. */
import { Graphics } from "pixi.js";
import { scene } from "../state/desk";
import { CELL } from "./grid";
import type { Layer } from "./layer";

export class LatticeLayer implements Layer {
  readonly root = new Graphics();

  sync(): void {
    const shown = scene.value;
    this.root.clear();
    if (!shown?.grid_shown) return;
    const [width, height] = [shown.width * CELL, shown.height * CELL];
    // A dark and a pale line, so that the grid shows on snow and in a cave.
    for (const [color, alpha] of [["#000", 0.26] as const, ["#fff", 0.07] as const]) {
      for (let x = 0; x <= width; x += CELL) this.root.moveTo(x, 0).lineTo(x, height);
      for (let y = 0; y <= height; y += CELL) this.root.moveTo(0, y).lineTo(width, y);
      this.root.stroke({ color, alpha, pixelLine: true });
    }
  }
}
