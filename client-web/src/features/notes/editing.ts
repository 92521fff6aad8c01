/** Starts editing a note, or makes one of a picture. */

import type { NoteView } from "../../net/protocol";
import { command } from "../../net/server";
import { uploadPicture } from "../../net/uploads";
import {
  type NoteValues,
  newDraftId,
  noteDrafts,
  openPage,
  pageTitleOf,
} from "../journalPages/openPageAndDrafts";

export function editNote(note?: NoteView, given: Partial<NoteValues> = {}): void {
  const { id = newDraftId(), name = "", folder = "", picture = null } = note ?? {};
  const base = { name, folder, picture, text: note?.text ?? "" };
  noteDrafts.start(id, base, given);
  openPage({ kind: "note", id });
}

/** Uploads a picture, makes a note of it, and opens that note. */
export async function addHandout(file: File, send = command): Promise<void> {
  const { picture } = await uploadPicture(file);
  const { id } = await send("note.create", { name: pageTitleOf(file), picture });
  openPage({ kind: "note", id });
}
