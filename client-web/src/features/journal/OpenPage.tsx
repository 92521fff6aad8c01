/** Shows the note or roll table that is open, in its reader or its editor. */

import { useComputed, useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n";
import { seatKey } from "../../net/server";
import { isGm, isPlaying, me } from "../../state/session";
import { closeSheet, openSheet } from "../../state/uiState";
import { live, view } from "../../state/view";
import { toast } from "../../ui/toasts";
import {
  currentPage,
  draftOf,
  draftsOf,
  openPage,
  resumeEditing,
} from "../journalPages/openPageAndDrafts";
import { NoteEditor } from "../notes/NoteEditor";
import { NotePage } from "../notes/NotePage";
import { isUnseen, trackShowings } from "../notes/shownNotes";
import { RollTableEditor } from "../rollTables/RollTableEditor";
import { RollTablePage } from "../rollTables/RollTablePage";

/** Opens what a GM shows, be it now or while this seat was away. */
function useOpenShownNotes(): void {
  const nextShowing = useComputed(() => trackShowings(seatKey.value ?? ""));
  useSignalEffect(() => {
    const note = nextShowing.value(Object.values(isGm.value ? {} : live.notes.value));
    if (!note || !isUnseen(note, me.value?.seat ?? "")) return;
    const [current, run] = [currentPage.peek(), () => openPage({ kind: "note", id: note.id })];
    if (current && draftsOf(current.kind).all.peek()[current.id]) {
      toast(t("note.showing", { name: note.name }), "info", { label: t("note.read"), run });
    } else run();
  });
}

export function OpenPage() {
  useLayoutEffect(resumeEditing, []);
  useOpenShownNotes();
  // A character's sheet takes the same place on screen, so each closes the other.
  useSignalEffect(() => void (openSheet.value && openPage(null)));
  useSignalEffect(() => {
    if (currentPage.value) closeSheet();
  });
  if (!currentPage.value) return null;
  const { kind, id } = currentPage.value;
  if (isPlaying.value && draftOf(currentPage.value)) {
    return kind === "note" ? <NoteEditor key={id} id={id} /> : <RollTableEditor key={id} id={id} />;
  }
  const [note, table] = [view.notes.value[id], view.tables.value[id]];
  if (note) return <NotePage key={id} note={note} />;
  return table ? <RollTablePage key={id} table={table} /> : null;
}
