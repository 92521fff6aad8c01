/** Which of the notes that a GM has shown should open on this screen. */

import { signal } from "@preact/signals";
import { browserStorage } from "../../net/browserStorage";
import type { NoteView } from "../../net/protocol";

/** An older showing is only marked in the list: it was for another evening. */
const FRESH_MS = 12 * 3600 * 1000;

/**
 * Makes a function that gives the note shown last, once. That showing and all earlier ones are then
 * over for this seat in this browser, after a reload too.
 */
export function trackShowings(seatKey: string): (notes: NoteView[]) => NoteView | undefined {
  const key = `showings.${seatKey}`;
  let handled = Math.max(Number(browserStorage.get(key)), Date.now() - FRESH_MS);
  return (notes) => {
    const [latest] = notes.toSorted((a, b) => (b.shown ?? 0) - (a.shown ?? 0));
    if (!latest?.shown || latest.shown <= handled) return undefined;
    handled = latest.shown;
    browserStorage.set(key, String(handled));
    return latest;
  };
}
const looked = signal<Record<string, number>>({});
const memory = (seat: string, note: NoteView) => `shown.${seat}.${note.id}`;

/** Whether a GM has shown it since this seat last had it open in this browser. */
export function isUnseen(note: NoteView, seat: string): boolean {
  const key = memory(seat, note);
  return (note.shown ?? 0) > (looked.value[key] ?? Number(browserStorage.get(key)));
}

export function markSeen(note: NoteView, seat: string): void {
  if (!note.shown || !isUnseen(note, seat)) return;
  looked.value = { ...looked.value, [memory(seat, note)]: note.shown };
  browserStorage.set(memory(seat, note), String(note.shown));
}
