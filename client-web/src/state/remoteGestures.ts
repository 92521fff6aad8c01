/** Other people's cursors, rulers and token drags, as the server relays them. */

import { computed } from "@preact/signals";
import type { HandSeen, Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";

const [remoteGestures, setRemoteGestures] = createSignal<Record<string, HandSeen>>({});

export { remoteGestures };

/** A shared empty map, so that a cursor that drags nothing does not redraw the map. */
const NO_DRAGS: ReadonlyMap<string, Point> = new Map();

/** The positions of the tokens that other people are dragging, by token id. */
export const remoteDrags = computed(() => {
  const moves = Object.values(remoteGestures.value).flatMap((gesture) => gesture.drag);
  return moves.length ? new Map(moves.map((move) => [move.id, move])) : NO_DRAGS;
});

export function receiveGesture(gesture: HandSeen): void {
  setRemoteGestures({ ...remoteGestures.value, [gesture.seat]: gesture });
}

export function clearRemoteGestures(): void {
  setRemoteGestures({});
}
