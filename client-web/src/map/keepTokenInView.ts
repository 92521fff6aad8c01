/**
 * Pans the map when a banner or a panel covers the player's token, or the token moves under one.
 */

import { computed, effect } from "@preact/signals";
import type { Move, Point, TokenView } from "../net/protocol";
import { tokens } from "../state/currentScene";
import { draggedTokens, expectedPosition } from "../state/ownGestures";
import { isMine, movableSelection } from "../state/selection";
import { isGm, isPlaying } from "../state/session";
import { bringIntoView, toScreen, zoom } from "./camera";

const PANEL_SELECTOR =
  ".top > *, .rail > div, .centre-column :is(.floating:not(.sheet), .notice), .sidebar";

const followedToken = computed(() => {
  const [first, second] = movableSelection.value;
  if (!isPlaying.value || second) return undefined;
  return first ?? (isGm.value ? undefined : tokens.value.find(isMine));
});

/** Whether enough of a token shows for it to be seen and dragged. */
function isUncovered({ size }: TokenView, at: Point, panels: DOMRect[]): boolean {
  const [{ x, y }, reach] = [toScreen(at), Math.min((size * zoom.value) / 4, 16)];
  const touches = ({ left, right, top, bottom }: DOMRect) =>
    x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
  return x > 0 && x < innerWidth && y > 0 && y < innerHeight && !panels.some(touches);
}

/** Keeps the player's token in view, unless they have panned away from it themselves. */
export function followOwnToken(): void {
  let panels: DOMRect[] = [];
  let last: Move | undefined;
  function check(): void {
    if (draggedTokens.value.size) return;
    const [token, before] = [followedToken.value, panels];
    panels = [...document.querySelectorAll(PANEL_SELECTOR)].map((panel) =>
      panel.getBoundingClientRect(),
    );
    if (!token) return;
    const to = expectedPosition(token);
    const from = last?.id === token.id ? last : to;
    last = to;
    if (isUncovered(token, from, before) && !isUncovered(token, to, panels))
      bringIntoView(to, token.size);
  }
  const observer = new ResizeObserver(check);
  for (const panel of document.querySelectorAll(".banners, .sidebar")) observer.observe(panel);
  const column = document.querySelector(".centre-column");
  if (column) new MutationObserver(check).observe(column, { childList: true });
  effect(() => {
    void [
      followedToken.value && expectedPosition(followedToken.value),
      movableSelection.value,
      draggedTokens.value,
    ];
    // Wait for the panels to be laid out.
    const frame = requestAnimationFrame(check);
    return () => cancelAnimationFrame(frame);
  });
}
