/** Where this person's own replay stands, or is about to. */
import { computed, signal } from "@preact/signals";
import { replayed, viewSeq } from "../../state/view";

/** The point that has been asked for, until the server has sent it. */
export const sought = signal<number | null>(null);
export const position = computed(() => sought.value ?? replayed.value?.seq ?? viewSeq.value);
export const isReplaying = computed(() => sought.value !== null || replayed.value !== null);
