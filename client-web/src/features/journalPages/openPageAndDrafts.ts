/** Which page of the journal is open on this screen, and what is being written but not yet saved. */

import { effect } from "@preact/signals";
import { t } from "../../i18n";
import type { RowView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { persistedSignal, storageFailed } from "../../state/persistedSignal";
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
type Draft<Values> = { base: Values; values: Values };
export type Drafts<Values> = Record<string, Draft<Values> | undefined>;

export const isChanged = (draft: Drafts<unknown>[string]) =>
  JSON.stringify(draft?.base) !== JSON.stringify(draft?.values);

const changedOf = <Values>(drafts: Drafts<Values>) =>
  Object.fromEntries(Object.entries(drafts).filter(([, draft]) => isChanged(draft)));

const [opened, setOpened] = createSignal<Page | null>(null);
// They outlive their editor, so that closing it or looking at another page loses nothing.
const [noteDrafts, setNoteDrafts] = persistedSignal<Drafts<NoteDraft>>(
  "draft.notes",
  {},
  changedOf,
);
const [tableDrafts, setTableDrafts] = persistedSignal<Drafts<TableDraft>>(
  "draft.tables",
  {},
  changedOf,
);

export { noteDrafts, opened, tableDrafts };

/** Adds a draft before the others, unless that note has one already. */
export const startNoteDraft = (id: string, draft: Draft<NoteDraft>) =>
  setNoteDrafts({ [id]: draft, ...noteDrafts.value });
export const updateNoteDraft = (id: string, draft: Draft<NoteDraft>) =>
  setNoteDrafts({ ...noteDrafts.value, [id]: draft });

/** Adds a draft before the others, unless that table has one already. */
export const startTableDraft = (id: string, draft: Draft<TableDraft>) =>
  setTableDrafts({ [id]: draft, ...tableDrafts.value });
export const updateTableDraft = (id: string, draft: Draft<TableDraft>) =>
  setTableDrafts({ ...tableDrafts.value, [id]: draft });

/** The id of a draft that the server has never had. */
export const freshId = () => `new.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
export const isFresh = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: Kind) => (kind === "note" ? noteDrafts : tableDrafts);

const [writing, setWriting] = persistedSignal<Page | null>("draft.open", null);

/** Opens the draft that was open when the page was left, and keeps note of the next. */
export function resumeWriting(): () => void {
  const isWritten = (page: Page | null) => page && isChanged(draftsOf(page.kind).value[page.id]);
  if (isWritten(writing.value)) setOpened(writing.value);
  return effect(() => {
    setWriting(isWritten(opened.value) ? opened.value : null);
  });
}

const without = <Values>({ id }: Page, { [id]: _, ...others }: Drafts<Values>) => others;

export function discard(page: Page): void {
  if (page.kind === "note") setNoteDrafts(without(page, noteDrafts.value));
  else setTableDrafts(without(page, tableDrafts.value));
}

/** Discards a draft that has been saved. If it is open, the page `savedAs` takes its place. */
export function finishDraft(page: Page, savedAs: Page | null): void {
  if (opened.value?.id === page.id) setOpened(savedAs);
  discard(page);
}

export function openPage(page: Page | null): void {
  const left = opened.peek();
  const same = left?.id === page?.id;
  if (left && !same && !isChanged(draftsOf(left.kind).peek()[left.id])) discard(left);
  setOpened(page);
}

addEventListener("beforeunload", (event) => {
  const drafts = [...Object.values(noteDrafts.value), ...Object.values(tableDrafts.value)];
  if (storageFailed.value && drafts.some(isChanged)) event.preventDefault();
});

export const pageTitleOf = (file: File) => stemOf(file) || t("journal.untitled");
