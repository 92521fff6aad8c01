/** Which page of the journal is open on this screen, and what is being written but not yet saved. */
import { effect, signal } from "@preact/signals";
import { keyring } from "../net/keyring";
import type { NoteView, RowView } from "../net/protocol";
import { forgetful, remembered } from "../state/memory";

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

export const isChanged = (draft: Drafts<unknown>[string]) =>
  JSON.stringify(draft?.base) !== JSON.stringify(draft?.values);

const changedOf = <Values>(drafts: Drafts<Values>) =>
  Object.fromEntries(Object.entries(drafts).filter(([, draft]) => isChanged(draft)));

export const opened = signal<Page | null>(null);
// They outlive their editor, so that closing it or looking at another page loses nothing.
export const noteDrafts = remembered<Drafts<NoteDraft>>("draft.notes", {}, changedOf);
export const tableDrafts = remembered<Drafts<TableDraft>>("draft.tables", {}, changedOf);

/** The id of a draft that the server has never had. */
export const freshId = () => `new.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
export const isFresh = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: Kind) => (kind === "note" ? noteDrafts : tableDrafts);

const writing = remembered<Page | null>("draft.open", null);

/** Opens the draft that was open when the page was left, and keeps note of the next. */
export function resumeWriting(): () => void {
  const isWritten = (page: Page | null) => page && isChanged(draftsOf(page.kind).value[page.id]);
  if (isWritten(writing.value)) opened.value = writing.value;
  return effect(() => {
    writing.value = isWritten(opened.value) ? opened.value : null;
  });
}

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
  if (forgetful.value && drafts.some(isChanged)) event.preventDefault();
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
