/** The tokens that are selected or pointed at on this screen. */

import { computed } from "@preact/signals";
import type { TokenView } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { tokens } from "./currentScene";
import { commandedTokenIds } from "./encounters";
import { isPlaying } from "./session";
import { controlsSeat } from "./teams";

/** Whether this person may move and edit a token. The server decides what is really allowed. */
export const isMine = (token: TokenView) => controlsSeat(token.owner);

export const [hoveredTokenId, hoverToken] = createSignal<string | undefined>(undefined);

const [selectedIds, setSelectedIds] = createSignal<ReadonlySet<string>>(new Set());

export { selectedIds };

export function selectTokens(ids: Iterable<string>): void {
  setSelectedIds(new Set(ids));
}

/** Whether this person may select a token: they may command one that they cannot move. */
export const canSelect = (token: TokenView) =>
  isMine(token) || (isPlaying.value && commandedTokenIds.value.has(token.id));

export const selectedTokens = computed(() =>
  tokens.value.filter((token) => selectedIds.value.has(token.id) && canSelect(token)),
);

/** The selected tokens that this person may move. */
export const movableSelection = computed(() => selectedTokens.value.filter(isMine));

/**
 * The selected tokens that would take an action. A box drawn round an army also selects bystanders
 * and defeated tokens, which are left out.
 */
export const actingTokens = computed(() => {
  const able = selectedTokens.value.filter((token) => commandedTokenIds.value.has(token.id));
  return able.length ? able : selectedTokens.value.filter((token) => token.actor);
});
