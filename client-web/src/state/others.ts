/** Other people's cursors, drags and pings. */
import { computed, signal } from "@preact/signals";
import type { HandSeen, PingSeen, Point } from "../net/protocol";

export const hands = signal<Record<string, HandSeen>>({});
export const pings = signal<PingSeen[]>([]);

export const PING_MS = 2200;

/** Where others are holding tokens right now. */
export const carried = computed(
  () =>
    new Map<string, Point>(
      Object.values(hands.value).flatMap((hand) => hand.drag.map((move) => [move.id, move])),
    ),
);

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
