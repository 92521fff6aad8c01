/** The tokens that are selected or pointed at on this screen. */

import { computed } from "@preact/signals";
import type { TokenView } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { tokens } from "./currentScene";
import { commanded } from "./encounters";
import { isPlaying } from "./session";
import { plays } from "./teams";

/** Whether to offer handles on a token. The server decides what is really allowed. */
export const isMine = (token: TokenView) => plays(token.owner);

export const [hovered, hoverToken] = createSignal<string | undefined>(undefined);

const [selectedIds, setSelectedIds] = createSignal<ReadonlySet<string>>(new Set());
export const selection = computed(() =>
  tokens.value.filter((token) => selectedIds.value.has(token.id) && isMine(token)),
);
export { selectedIds };

export function select(ids: Iterable<string>): void {
  setSelectedIds(new Set(ids));
}

/** One may give orders to a token that one cannot move. */
export const canSelect = (token: TokenView) =>
  isMine(token) || (isPlaying.value && commanded.value.has(token.id));

export const selected = computed(() =>
  tokens.value.filter((token) => selectedIds.value.has(token.id) && canSelect(token)),
);

/** Who would act. A box drawn round an army also catches bystanders and the fallen. */
export const party = computed(() => {
  const able = selected.value.filter((token) => commanded.value.has(token.id));
  return able.length ? able : selected.value.filter((token) => token.actor);
});
