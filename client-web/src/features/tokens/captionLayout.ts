/** Chooses where to draw tokens' names, so that a name hides neither another name nor a token. */

import type { Rectangle } from "pixi.js";

const ROW_HEIGHT = 100;

export interface Caption {
  /** Where it could go, the best place first. */
  places: Rectangle[];
  /** It is drawn even over tokens, as that of the token under the pointer is. */
  forced: boolean;
}

/** Gives each caption its first free place, or null. Earlier ones have priority. */
export function placeCaptions(captions: Caption[], tokens: Rectangle[]): (Rectangle | null)[] {
  const taken = new TakenSpace();
  for (const token of tokens) taken.add(token);
  return captions.map(({ places, forced }) => {
    const place = places.find((box) => taken.isFree(box)) ?? (forced ? places[0] : null);
    if (place) taken.add(place);
    return place ?? null;
  });
}

/** The places that are taken, by rows so that a crowd costs little. */
class TakenSpace {
  private readonly rows = new Map<number, Rectangle[]>();

  isFree(box: Rectangle): boolean {
    return !this.rowsSpanned(box).some((row) => row.some((other) => other.intersects(box)));
  }

  add(box: Rectangle): void {
    for (const row of this.rowsSpanned(box)) row.push(box);
  }

  private rowsSpanned(box: Rectangle): Rectangle[][] {
    const found = [];
    for (let index = Math.floor(box.top / ROW_HEIGHT); index * ROW_HEIGHT <= box.bottom; index++) {
      const row = this.rows.get(index) ?? [];
      this.rows.set(index, row);
      found.push(row);
    }
    return found;
  }
}
