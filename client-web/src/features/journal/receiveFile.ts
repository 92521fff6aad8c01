/** Makes a note, a handout or a roll table of a dropped file. */

import { toScreen } from "../../map/camera";
import type { SendCommand } from "../../net/commandBatches";
import type { Point } from "../../net/protocol";
import { PICTURE_EXTENSION } from "../../net/uploads";
import { isPlaying, isPlayingAsGm } from "../../state/session";
import { isOnPanel } from "../../ui/dropTargets";
import { pageTitleOf } from "../journalPages/openPageAndDrafts";
import { addHandout, editNote } from "../notes/editing";
import { importTable } from "../rollTables/importRows";

/** Takes a dropped file if it is for the journal, and tells whether it did. */
export async function receiveFile(file: File, at: Point, send: SendCommand): Promise<boolean> {
  const named = (pattern: RegExp) => isPlaying.value && pattern.test(file.name);
  if (isPlayingAsGm.value && named(/\.([ct]sv|xlsx?|ods)$/i)) await importTable(file);
  else if (named(/\.(md|markdown)$/i)) {
    editNote(undefined, { name: pageTitleOf(file), text: await file.text() });
  } else if (named(PICTURE_EXTENSION) && isOnPanel(".journal", toScreen(at))) {
    await addHandout(file, send);
  } else return false;
  return true;
}
