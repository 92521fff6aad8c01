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
type DraftsById<Values> = Record<string, PageDraft<Values>>;

export const isDraftChanged = (draft: PageDraft<unknown> | undefined) =>
  JSON.stringify(draft?.base) !== JSON.stringify(draft?.values);

const changedDrafts = <Values>(drafts: DraftsById<Values>) =>
  Object.fromEntries(Object.entries(drafts).filter(([, draft]) => isDraftChanged(draft)));

/**
 * Keeps the drafts of one kind of page. They outlive their editor, so that closing it or looking at
 * another page loses nothing.
 */
function persistedDrafts<Values>(name: string) {
  const [all, setAll] = persistedSignal<DraftsById<Values>>(name, {}, changedDrafts);
  return {
    all,
    /** Adds a draft before the others, unless that page has one already. */
    start(id: string, base: Values, given: Partial<Values>): void {
      setAll({ [id]: { base, values: { ...base, ...given } }, ...all.value });
    },
    change(id: string, changes: Partial<Values>): void {
      const draft = all.value[id];
      if (!draft) return;
      setAll({ ...all.value, [id]: { ...draft, values: { ...draft.values, ...changes } } });
    },
    discard(id: string): void {
      const { [id]: _, ...others } = all.value;
      setAll(others);
    },
  };
}

export const noteDrafts = persistedDrafts<NoteValues>("draft.notes");
export const tableDrafts = persistedDrafts<TableValues>("draft.tables");
const [currentPage, setCurrentPage] = createSignal<JournalPage | null>(null);

export { currentPage };

/** Makes an id for a draft that the server has never had. */
export const newDraftId = () => `new.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
export const isNewDraftId = (id: string) => id.startsWith("new.");

export const draftsOf = (kind: PageKind) => (kind === "note" ? noteDrafts : tableDrafts);
export const draftOf = ({ kind, id }: JournalPage) => draftsOf(kind).all.value[id];
export const discardDraft = ({ kind, id }: JournalPage) => draftsOf(kind).discard(id);

const [editedPage, setEditedPage] = persistedSignal<JournalPage | null>("draft.open", null);

/** Opens the draft that was open before a reload, and stores which is open from now on. */
export function resumeEditing(): () => void {
  const isEdited = (page: JournalPage | null) => page && isDraftChanged(draftOf(page));
  if (isEdited(editedPage.value)) setCurrentPage(editedPage.value);
  return effect(() => {
    setEditedPage(isEdited(currentPage.value) ? currentPage.value : null);
  });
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
  if (previous && !same && !isDraftChanged(draftsOf(previous.kind).all.peek()[previous.id]))
    discardDraft(previous);
  setCurrentPage(page);
}

addEventListener("beforeunload", (event) => {
  const drafts = [...Object.values(noteDrafts.all.value), ...Object.values(tableDrafts.all.value)];
  if (storageFailed.value && drafts.some(isDraftChanged)) event.preventDefault();
});

/** Gives the title of a page made from a file. */
export const pageTitleOf = (file: File) => stemOf(file) || t("journal.untitled");
