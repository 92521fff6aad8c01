/** Other people's cursors and drags. */

import { computed } from "@preact/signals";
import type { HandSeen, Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";

const [remoteGestures, setRemoteGestures] = createSignal<Record<string, HandSeen>>({});

export { remoteGestures };

/** One and the same value, so that a cursor that carries nothing redraws no map. */
const NO_DRAGS: ReadonlyMap<string, Point> = new Map();

/** Where others are holding tokens right now. */
export const remoteDrags = computed(() => {
  const moves = Object.values(remoteGestures.value).flatMap((hand) => hand.drag);
  return moves.length ? new Map(moves.map((move) => [move.id, move])) : NO_DRAGS;
});

export function receiveGesture(hand: HandSeen): void {
  setRemoteGestures({ ...remoteGestures.value, [hand.seat]: hand });
}

export function clearRemoteGestures(): void {
  setRemoteGestures({});
}
