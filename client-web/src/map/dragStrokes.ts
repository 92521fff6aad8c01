/** The drags that need no feature: panning the map, and selecting with a box. */

import { distance, holds } from "../geometry/points";
import type { Point, TokenView } from "../net/protocol";
import { tokens } from "../state/currentScene";
import { fallen } from "../state/encounters";
import type { Stroke } from "../state/kit";
import { shownAt } from "../state/ownGestures";
import { isMine, select, selectedIds } from "../state/selection";
import { panBy, toCells } from "./camera";
import { showBox } from "./DragGuideLayer";

/** The topmost token there, preferring one's own, and those still standing. */
export function tokenAt(at: Point): TokenView | undefined {
  const under = tokens.value.filter((token) => distance(shownAt(token), at) <= token.size / 2);
  return (
    under.findLast((token) => isMine(token) && !fallen.value.has(token.id)) ??
    under.findLast((token) => !fallen.value.has(token.id)) ??
    under.at(-1)
  );
}

export function panning(from: Point): Stroke {
  let last = from;
  return {
    move(to) {
      panBy(to.x - last.x, to.y - last.y);
      last = to;
    },
  };
}

/** A box from a place in cells, which keeps telling the ids of the things whose middles it holds. */
export function boxingAmong(
  start: Point,
  things: () => (Point & { id: string })[],
  take: (ids: string[]) => void,
): Stroke {
  return {
    move(to) {
      const end = toCells(to);
      const inside = things().filter((one) => holds([start, end], one));
      showBox([start, end]);
      take(inside.map(({ id }) => id));
    },
    clear() {
      showBox(null);
    },
  };
}

export function boxing(from: Point, adding: boolean): Stroke {
  const kept = adding ? [...selectedIds.value] : [];
  return boxingAmong(
    toCells(from),
    () => tokens.value,
    (ids) => select([...kept, ...ids]),
  );
}
