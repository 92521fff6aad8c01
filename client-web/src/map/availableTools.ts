/** The features' tools that this person may use now, and the one in hand. */
import { computed } from "@preact/signals";
import { kits } from "../state/registry";
import { isMastering, isPlaying } from "../state/session";
import { tool } from "../state/uiState";

export const tools = computed(() =>
  kits
    .flatMap((kit) => kit.tools ?? [])
    .filter(({ forGm }) => (forGm ? isMastering : isPlaying).value),
);

export const inHand = computed(() => tools.value.find(({ name }) => name === tool.value));
