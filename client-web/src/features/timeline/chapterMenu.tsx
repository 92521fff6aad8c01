/** A GM starts, names and ends chapters. */

import { BookCheck, BookPlus, Pencil } from "lucide";
import { t } from "../../i18n";
import type { ChapterView } from "../../net/protocol";
import { command } from "../../net/server";
import { isParticipant } from "../../state/session";
import { openDialog } from "../../ui/Dialog";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { NameDialog } from "../../ui/NameDialog";
import { attempt } from "../../ui/toasts";
import { chapters, noteOwnChapter } from "../replay/chapterRanges";
import { backToPresent } from "../replay/playback";
import { undoable } from "../undo/undoAndRewind";

/** A chapter may go without a name. */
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
  await undoable("chapter.start", { name }, t("chapter.started"));
  noteOwnChapter();
  backToPresent();
}

export function chapterActions({ id, name }: ChapterView): MenuItem[] {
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
      run: () => attempt(undoable("chapter.end", {}, t("chapter.ended"))),
    },
    {
      icon: BookPlus,
      label: t("chapter.start"),
      run: () => askChapterName(t("chapter.start"), null, startChapter),
    },
  );
}
