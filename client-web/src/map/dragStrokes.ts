/** The drags that need no feature: panning the map, and selecting with a box. */

import { areaContains, distance } from "../geometry/points";
import type { Point, TokenView } from "../net/protocol";
import { tokens } from "../state/currentScene";
import { defeatedTokenIds } from "../state/encounters";
import type { Drag } from "../state/kit";
import { shownPosition } from "../state/ownGestures";
import { isMine, selectedIds, selectTokens } from "../state/selection";
import { panBy, toCells } from "./camera";
import { showSelectionBox } from "./DragGuideLayer";

/** The topmost token there, preferring one's own, and those still standing. */
export function tokenAt(at: Point): TokenView | undefined {
  const under = tokens.value.filter(
    (token) => distance(shownPosition(token), at) <= token.size / 2,
  );
  return (
    under.findLast((token) => isMine(token) && !defeatedTokenIds.value.has(token.id)) ??
    under.findLast((token) => !defeatedTokenIds.value.has(token.id)) ??
    under.at(-1)
  );
}

export function panDrag(from: Point): Drag {
  let last = from;
  return {
    move(to) {
      panBy(to.x - last.x, to.y - last.y);
      last = to;
    },
  };
}

/** A box from a place in cells, which keeps telling the ids of the things whose middles it holds. */
export function boxSelectDrag(
  start: Point,
  things: () => (Point & { id: string })[],
  take: (ids: string[]) => void,
): Drag {
  return {
    move(to) {
      const end = toCells(to);
      const inside = things().filter((one) => areaContains([start, end], one));
      showSelectionBox([start, end]);
      take(inside.map(({ id }) => id));
    },
    clear() {
      showSelectionBox(null);
    },
  };
}

export function boxSelectTokens(from: Point, adding: boolean): Drag {
  const kept = adding ? [...selectedIds.value] : [];
  return boxSelectDrag(
    toCells(from),
    () => tokens.value,
    (ids) => selectTokens([...kept, ...ids]),
  );
}
