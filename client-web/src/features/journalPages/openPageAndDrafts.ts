/**
 * Keeps which page of the journal is open on this screen, and the drafts that are not yet saved.
 */

import { effect } from "@preact/signals";
import { t } from "../../i18n";
import type { RowView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { persistedSignal, storageFailed } from "../../state/persistedSignal";
import { stemOf } from "../../ui/fileNames";

export type PageKind = "note" | "table";
export interface JournalPage {
  kind: PageKind;
  id: string;
}

interface NameAndFolder {
  name: string;
  folder: string;
}

export interface NoteValues extends NameAndFolder {
  text: string;
  picture: string | null;
}

export interface TableValues extends NameAndFolder {
  formula: string;
  weighted: boolean;
  /** A weight is kept as it is typed. */
  rows: (Omit<RowView, "weight"> & { weight: string })[];
  revision: number;
}

/** The values being edited, and the `base` values that the writer began from. */
type PageDraft<Values> = { base: Values; values: Values };
export type PageDrafts<Values> = Record<string, PageDraft<Values> | undefined>;

export const isDraftChanged = (draft: PageDrafts<unknown>[string]) =>
  JSON.stringify(draft?.base) !== JSON.stringify(draft?.values);

const changedDrafts = <Values>(drafts: PageDrafts<Values>) =>
  Object.fromEntries(Object.entries(drafts).filter(([, draft]) => isDraftChanged(draft)));

const [currentPage, setCurrentPage] = createSignal<JournalPage | null>(null);
// Drafts outlive their editor, so that closing it or looking at another page loses nothing.
const [noteDrafts, setNoteDrafts] = persistedSignal<PageDrafts<NoteValues>>(
  "draft.notes",
  {},
  changedDrafts,
);
const [tableDrafts, setTableDrafts] = persistedSignal<PageDrafts<TableValues>>(
  "draft.tables",
  {},
  changedDrafts,
);

export { currentPage, noteDrafts, tableDrafts };

/** Adds a draft before the others, unless that note has one already. */
export const startNoteDraft = (id: string, draft: PageDraft<NoteValues>) =>
  setNoteDrafts({ [id]: draft, ...noteDrafts.value });
export const updateNoteDraft = (id: string, draft: PageDraft<NoteValues>) =>
  setNoteDrafts({ ...noteDrafts.value, [id]: draft });

/** Adds a draft before the others, unless that table has one already. */
export const startTableDraft = (id: string, draft: PageDraft<TableValues>) =>
  setTableDrafts({ [id]: draft, ...tableDrafts.value });
export const updateTableDraft = (id: string, draft: PageDraft<TableValues>) =>
  setTableDrafts({ ...tableDrafts.value, [id]: draft });

/** Makes an id for a draft that the server has never had. */
export const newDraftId = () => `new.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
export const isNewDraftId = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: PageKind) => (kind === "note" ? noteDrafts : tableDrafts);

const [editedPage, setEditedPage] = persistedSignal<JournalPage | null>("draft.open", null);

/** Opens the draft that was open before a reload, and stores which is open from now on. */
export function resumeEditing(): () => void {
  const isEdited = (page: JournalPage | null) =>
    page && isDraftChanged(draftsOf(page.kind).value[page.id]);
  if (isEdited(editedPage.value)) setCurrentPage(editedPage.value);
  return effect(() => {
    setEditedPage(isEdited(currentPage.value) ? currentPage.value : null);
  });
}

const without = <Values>({ id }: JournalPage, { [id]: _, ...others }: PageDrafts<Values>) => others;

export function discardDraft(page: JournalPage): void {
  if (page.kind === "note") setNoteDrafts(without(page, noteDrafts.value));
  else setTableDrafts(without(page, tableDrafts.value));
}

/** Discards a draft that has been saved. If it is open, the page `savedAs` takes its place. */
export function finishDraft(page: JournalPage, savedAs: JournalPage | null): void {
  if (currentPage.value?.id === page.id) setCurrentPage(savedAs);
  discardDraft(page);
}

/** Opens a page, or closes the open one with null. An unchanged draft that is left is discarded. */
export function openPage(page: JournalPage | null): void {
  const previous = currentPage.peek();
  const same = previous?.id === page?.id;
  if (previous && !same && !isDraftChanged(draftsOf(previous.kind).peek()[previous.id]))
    discardDraft(previous);
  setCurrentPage(page);
}

addEventListener("beforeunload", (event) => {
  const drafts = [...Object.values(noteDrafts.value), ...Object.values(tableDrafts.value)];
  if (storageFailed.value && drafts.some(isDraftChanged)) event.preventDefault();
});

/** Gives the title of a page made from a file. */
export const pageTitleOf = (file: File) => stemOf(file) || t("journal.untitled");
