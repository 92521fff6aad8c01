/** Other people's cursors, drags and pings. */

import { computed, signal } from "@preact/signals";
import type { HandSeen, PingSeen, Point } from "../net/protocol";

export const hands = signal<Record<string, HandSeen>>({});
export const pings = signal<PingSeen[]>([]);

const PING_MS = 2200;

/** One and the same value, so that a cursor that carries nothing redraws no map. */
const NOTHING: ReadonlyMap<string, Point> = new Map();

/** Where others are holding tokens right now. */
export const carried = computed(() => {
  const moves = Object.values(hands.value).flatMap((hand) => hand.drag);
  return moves.length ? new Map(moves.map((move) => [move.id, move])) : NOTHING;
});

export function seeHand(hand: HandSeen): void {
  hands.value = { ...hands.value, [hand.seat]: hand };
}

export function forgetHands(): void {
  hands.value = {};
}

export function seePing(ping: PingSeen): void {
  pings.value = [...pings.value, ping];
  setTimeout(() => {
    pings.value = pings.value.filter((other) => other !== ping);
  }, PING_MS);
}
