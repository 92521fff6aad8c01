/** Which page of the journal is open on this screen, and what is being written but not yet saved. */

import { effect, signal } from "@preact/signals";
import { t } from "../../i18n";
import type { RowView } from "../../net/protocol";
import { forgetful, persistedSignal } from "../../state/persistedSignal";
import { stemOf } from "../../ui/fileNames";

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
export const noteDrafts = persistedSignal<Drafts<NoteDraft>>("draft.notes", {}, changedOf);
export const tableDrafts = persistedSignal<Drafts<TableDraft>>("draft.tables", {}, changedOf);

/** The id of a draft that the server has never had. */
export const freshId = () => `new.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
export const isFresh = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: Kind) => (kind === "note" ? noteDrafts : tableDrafts);

const writing = persistedSignal<Page | null>("draft.open", null);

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

export const pageTitleOf = (file: File) => stemOf(file) || t("journal.untitled");
