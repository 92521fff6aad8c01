/** The marks that a form previews on the map, and those that a rule card shows for a moment. */

import { effect, untracked } from "@preact/signals";
import type { MarkView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { pastFrame } from "../../state/view";
import { messagesOfFrame } from "../replay/frameDuration";

export const [previewMarks, showPreviewMarks] = createSignal<MarkView[]>([]);
const [flashedMarks, setFlashedMarks] = createSignal<MarkView[]>([]);

export { flashedMarks };

const FLASH_MS = 2600;

/** Shows marks on the map for a moment. */
export function flashMarks(marks: MarkView[]): void {
  if (!marks.length) return;
  setFlashedMarks([...flashedMarks.value, ...marks]);
  setTimeout(() => {
    setFlashedMarks(flashedMarks.value.filter((mark) => !marks.includes(mark)));
  }, FLASH_MS);
}

// A frame of the past draws what its own entry did, and wipes what another drew.
effect(() => {
  const messages = pastFrame.value ? messagesOfFrame(pastFrame.value) : [];
  setFlashedMarks([]);
  untracked(() => flashMarks(messages.flatMap(({ card }) => card?.marks ?? [])));
});
