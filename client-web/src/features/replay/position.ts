/** Where this person's own replay stands, or is about to. */

import { computed } from "@preact/signals";
import { createSignal } from "../../signals/createSignal";
import { replayFrame, viewSeq } from "../../state/view";

/** The point that has been asked for, until the server has sent it. */
export const [sought, setSought] = createSignal<number | null>(null);
export const position = computed(() => sought.value ?? replayFrame.value?.seq ?? viewSeq.value);
export const isReplaying = computed(() => sought.value !== null || replayFrame.value !== null);
