/** The menu items with which a GM starts, renames and ends chapters. */

import { BookCheck, BookPlus, Pencil } from "lucide";
import { t } from "../../i18n";
import type { ChapterView } from "../../net/protocol";
import { command } from "../../net/server";
import { isParticipant } from "../../state/session";
import { openDialog } from "../../ui/Dialog";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { NameDialog } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { chapters, noteOwnChapter } from "../replay/periods";
import { backToPresent } from "../replay/playback";
import { sendUndoable } from "../undo/undoAndRewind";

/** Asks for a chapter's name. An empty one is given as null, since a chapter needs no name. */
function askChapterName(title: string, name: string | null, run: (name: string | null) => unknown) {
  openDialog(
    <NameDialog
      title={title}
      action={t("save")}
      name={name ?? ""}
      run={(typed) => run(typed.trim() || null)}
    />,
  );
}

async function startChapter(name: string | null): Promise<void> {
  await sendUndoable("chapter.start", { name }, t("chapter.started"));
  noteOwnChapter();
  backToPresent();
}

export function chapterMenuItems({ id, name }: ChapterView): MenuItem[] {
  const open = chapters.value.at(-1)?.last === null;
  const rename = (name: string | null) => command("chapter.rename", { id, name });
  if (!isParticipant.value) return [];
  return menuItems(
    {
      icon: Pencil,
      label: t("chapter.rename"),
      run: () => askChapterName(t("chapter.rename"), name, rename),
    },
    open && {
      icon: BookCheck,
      label: t("chapter.end"),
      run: () => attempt(sendUndoable("chapter.end", {}, t("chapter.ended"))),
    },
    {
      icon: BookPlus,
      label: t("chapter.start"),
      run: () => askChapterName(t("chapter.start"), null, startChapter),
    },
  );
}
