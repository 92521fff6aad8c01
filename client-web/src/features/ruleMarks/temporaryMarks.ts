/** The marks that a form previews on the map, and those that a rule card shows for a moment. */

import { effect, untracked } from "@preact/signals";
import type { MarkView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { pastFrame } from "../../state/view";
import { saidAt } from "../replay/frameDuration";

export const [previewMarks, showPreviewMarks] = createSignal<MarkView[]>([]);
const [flashes, setFlashes] = createSignal<MarkView[]>([]);

export { flashes };

const FLASH_MS = 2600;

export function flash(marks: MarkView[]): void {
  if (!marks.length) return;
  setFlashes([...flashes.value, ...marks]);
  setTimeout(() => {
    setFlashes(flashes.value.filter((mark) => !marks.includes(mark)));
  }, FLASH_MS);
}

// A frame of the past draws what its own entry did, and wipes what another drew.
effect(() => {
  const said = pastFrame.value ? saidAt(pastFrame.value) : [];
  setFlashes([]);
  untracked(() => flash(said.flatMap(({ card }) => card?.marks ?? [])));
});
