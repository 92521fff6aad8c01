/** Which names to draw when tokens stand close: overlapping ones would all be unreadable. */
import type { Rectangle } from "pixi.js";

const ROW = 100;

/** Those that find room, taken in order of priority. */
export function withRoom<Thing>(things: Thing[], place: (thing: Thing) => Rectangle): Set<Thing> {
  const rows = new Map<number, Rectangle[]>();
  return new Set(
    things.filter((thing) => {
      const box = place(thing);
      const spanned: number[] = [];
      for (let row = Math.floor(box.top / ROW); row * ROW <= box.bottom; row++) spanned.push(row);
      if (spanned.some((row) => rows.get(row)?.some((other) => other.intersects(box))))
        return false;
      for (const row of spanned) rows.set(row, [...(rows.get(row) ?? []), box]);
      return true;
    }),
  );
}
