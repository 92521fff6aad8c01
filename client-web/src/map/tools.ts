/** The features' tools that this person may use now, and the one in hand. */
import { computed } from "@preact/signals";
import { kits } from "../kits";
import { tool } from "../state/desk";
import { isMastering, isPlaying } from "../state/session";

export const tools = computed(() =>
  kits()
    .flatMap((kit) => kit.tools ?? [])
    .filter(({ forGm }) => (forGm ? isMastering : isPlaying).value),
);

export const inHand = computed(() => tools.value.find(({ name }) => name === tool.value));
