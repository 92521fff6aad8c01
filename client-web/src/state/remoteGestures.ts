/** Other people's cursors and drags. */

import { computed } from "@preact/signals";
import type { HandSeen, Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";

const [hands, setHands] = createSignal<Record<string, HandSeen>>({});

export { hands };

/** One and the same value, so that a cursor that carries nothing redraws no map. */
const NOTHING: ReadonlyMap<string, Point> = new Map();

/** Where others are holding tokens right now. */
export const carried = computed(() => {
  const moves = Object.values(hands.value).flatMap((hand) => hand.drag);
  return moves.length ? new Map(moves.map((move) => [move.id, move])) : NOTHING;
});

export function seeHand(hand: HandSeen): void {
  setHands({ ...hands.value, [hand.seat]: hand });
}

export function forgetHands(): void {
  setHands({});
}
