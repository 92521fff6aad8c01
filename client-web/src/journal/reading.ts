/** Which page of the journal is open on this screen, and what is being written but not yet saved. */
import { signal } from "@preact/signals";
import { keyring } from "../net/keyring";
import type { NoteView, RowView } from "../net/protocol";

export const NOTE_DRAG = "application/x-tabard-note";

export type Kind = "note" | "table";
export interface Page {
  kind: Kind;
  id: string;
}

interface Filing {
  name: string;
  folder: string;
}

export interface NoteDraft extends Filing {
  text: string;
  picture: string | null;
}

export interface TableDraft extends Filing {
  formula: string;
  weighted: boolean;
  /** A weight is kept as it is typed. */
  rows: (Omit<RowView, "weight"> & { weight: string })[];
  revision: number;
}

/** `base` is what the writer began from. */
export type Drafts<Values> = Record<string, { base: Values; values: Values } | undefined>;

export const opened = signal<Page | null>(null);
// They outlive their editor, so that closing it or looking at another page loses nothing.
export const noteDrafts = signal<Drafts<NoteDraft>>({});
export const tableDrafts = signal<Drafts<TableDraft>>({});

let made = 0;
/** The id of a draft that the server has never had. */
export const freshId = () => `new.${++made}`;
export const isFresh = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: Kind) => (kind === "note" ? noteDrafts : tableDrafts);

export const isChanged = (draft: Drafts<unknown>[string]) =>
  JSON.stringify(draft?.base) !== JSON.stringify(draft?.values);

export function discard({ kind, id }: Page): void {
  const drafts: { value: Drafts<unknown> } = draftsOf(kind);
  const { [id]: _, ...others } = drafts.value;
  drafts.value = others;
}

export function openPage(page: Page | null): void {
  const left = opened.peek();
  const same = left?.id === page?.id;
  if (left && !same && !isChanged(draftsOf(left.kind).peek()[left.id])) discard(left);
  opened.value = page;
}

addEventListener("beforeunload", (event) => {
  const drafts = [...Object.values(noteDrafts.value), ...Object.values(tableDrafts.value)];
  if (drafts.some(isChanged)) event.preventDefault();
});

const looked = signal<Record<string, number>>({});
const memory = (seat: string, note: NoteView) => `shown.${seat}.${note.id}`;

/** Whether a GM has shown it since this seat last had it open in this browser. */
export function isUnseen(note: NoteView, seat: string): boolean {
  const key = memory(seat, note);
  return (note.shown ?? 0) > (looked.value[key] ?? Number(keyring.get(key)));
}

export function markSeen(note: NoteView, seat: string): void {
  if (!note.shown || !isUnseen(note, seat)) return;
  looked.value = { ...looked.value, [memory(seat, note)]: note.shown };
  keyring.set(memory(seat, note), String(note.shown));
}
