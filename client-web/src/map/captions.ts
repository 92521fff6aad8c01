/** Which names to draw when tokens stand close: they must hide neither each other nor a token. */
import type { Rectangle } from "pixi.js";

const ROW = 100;

/** The places that are taken, by rows so that a crowd costs little. */
export class Room {
  private readonly rows = new Map<number, Rectangle[]>();

  isFree(box: Rectangle): boolean {
    return !this.spanned(box).some((row) => row.some((other) => other.intersects(box)));
  }

  take(box: Rectangle): void {
    for (const row of this.spanned(box)) row.push(box);
  }

  private spanned(box: Rectangle): Rectangle[][] {
    const found = [];
    for (let index = Math.floor(box.top / ROW); index * ROW <= box.bottom; index++) {
      const row = this.rows.get(index) ?? [];
      this.rows.set(index, row);
      found.push(row);
    }
    return found;
  }
}
