/** The map makes way when a banner or a panel comes over one's token, or the token goes under one. */

import { computed, effect } from "@preact/signals";
import type { Point, TokenView } from "../net/protocol";
import { tokens } from "../state/currentScene";
import { expectedAt, held } from "../state/ownGestures";
import { isMine, selection } from "../state/selection";
import { isGm, isPlaying } from "../state/session";
import { bringIntoSight, toScreen, zoom } from "./camera";

const COVERS = ".top > *, .rail > div, .middle :is(.floating:not(.sheet), .notice), .sidebar";

const followed = computed(() => {
  const [first, second] = selection.value;
  if (!isPlaying.value || second) return undefined;
  return first ?? (isGm.value ? undefined : tokens.value.find(isMine));
});

/** Enough of it to be seen and taken hold of. */
function isClear({ size }: TokenView, at: Point, covers: DOMRect[]): boolean {
  const [{ x, y }, reach] = [toScreen(at), Math.min((size * zoom.value) / 4, 16)];
  const touches = ({ left, right, top, bottom }: DOMRect) =>
    x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
  return x > 0 && x < innerWidth && y > 0 && y < innerHeight && !covers.some(touches);
}

/** A token that its player has panned away from is left where it is. */
export function followOwnToken(): void {
  let covers: DOMRect[] = [];
  let last: (Point & { id: string }) | undefined;
  function check(): void {
    if (held.value.size) return;
    const [token, before] = [followed.value, covers];
    covers = [...document.querySelectorAll(COVERS)].map((one) => one.getBoundingClientRect());
    if (!token) return;
    const { x, y } = expectedAt(token);
    const from = last?.id === token.id ? last : { x, y };
    last = { id: token.id, x, y };
    if (isClear(token, from, before) && !isClear(token, last, covers))
      bringIntoSight(last, token.size);
  }
  const observer = new ResizeObserver(check);
  for (const one of document.querySelectorAll(".banners, .sidebar")) observer.observe(one);
  const column = document.querySelector(".middle");
  if (column) new MutationObserver(check).observe(column, { childList: true });
  effect(() => {
    void [followed.value && expectedAt(followed.value), selection.value, held.value];
    // Once the panels have taken their places.
    const frame = requestAnimationFrame(check);
    return () => cancelAnimationFrame(frame);
  });
}
