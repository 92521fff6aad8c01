/** What this person is about to do: the form that is open, and what the next click picks. */
import { signal } from "@preact/signals";
import type { ActionTake, Card, MarkView, TokenView } from "../net/protocol";

export type Intent = { action: ActionTake } | { encounter: string; turn: number };

export const intent = signal<Intent | null>(null);
export const rollMode = signal<NonNullable<ActionTake["mode"]>>("public");
export const openSheet = signal<string | null>(null);

/** While true, the next click on the map is a target. */
export const aiming = signal(false);
/** A form's field that a click on a token fills. It says whether it took the token. */
export const picker = signal<((token: TokenView) => boolean) | null>(null);

/** The last card that this seat's own command made. */
export const ownCard = signal<Card | null>(null);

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
