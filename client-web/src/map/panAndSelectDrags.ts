/** The drags that need no feature, panning and box selection, and finding the token at a point. */

import { areaContains, distance } from "../geometry/points";
import type { Point, TokenView } from "../net/protocol";
import { tokens } from "../state/currentScene";
import { defeatedTokenIds } from "../state/encounters";
import type { Drag } from "../state/kit";
import { shownPosition } from "../state/ownGestures";
import { isMine, selectedIds, selectTokens } from "../state/selection";
import { panBy, toCells } from "./camera";
import { showSelectionBox } from "./DragGuideLayer";

/** Returns the topmost token at a point, preferring this person's own, and undefeated ones. */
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

/** Starts a selection box at a point in cells. It reports the ids of the objects centred in it. */
export function boxSelectDrag(
  start: Point,
  objects: () => (Point & { id: string })[],
  onSelect: (ids: string[]) => void,
): Drag {
  return {
    move(to) {
      const end = toCells(to);
      const inside = objects().filter((object) => areaContains([start, end], object));
      showSelectionBox([start, end]);
      onSelect(inside.map(({ id }) => id));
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
