/** The position in the log of this person's own replay. */

import { computed } from "@preact/signals";
import { createSignal } from "../../signals/createSignal";
import { replayFrame, viewSeq } from "../../state/view";

/** The point that has been asked for, until the server has sent it. */
export const [soughtSeq, setSoughtSeq] = createSignal<number | null>(null);
/** The entry that is being sought, or else the one that is shown. */
export const replayPosition = computed(
  () => soughtSeq.value ?? replayFrame.value?.seq ?? viewSeq.value,
);
export const isReplaying = computed(() => soughtSeq.value !== null || replayFrame.value !== null);
