/** The marks that a form previews on the map, and those that a rule card shows for a moment. */

import { effect, signal, untracked } from "@preact/signals";
import type { MarkView } from "../../net/protocol";
import { past } from "../../state/view";
import { saidAt } from "../replay/frameDuration";

export const previewMarks = signal<MarkView[]>([]);
export const flashes = signal<MarkView[]>([]);

const FLASH_MS = 2600;

export function flash(marks: MarkView[]): void {
  if (!marks.length) return;
  flashes.value = [...flashes.value, ...marks];
  setTimeout(() => {
    flashes.value = flashes.value.filter((mark) => !marks.includes(mark));
  }, FLASH_MS);
}

// A frame of the past draws what its own entry did, and wipes what another drew.
effect(() => {
  const said = past.value ? saidAt(past.value) : [];
  flashes.value = [];
  untracked(() => flash(said.flatMap(({ card }) => card?.marks ?? [])));
});
