/** The menu of a log entry, opened from the history tab or from the entry's message. */

import { Eraser, GitFork, Play, Rewind, Undo2 } from "lucide";
import { formatDate, t } from "../../i18n";
import type { EntryView } from "../../net/protocol";
import { isGm, isParticipant, me } from "../../state/session";
import { viewSeq } from "../../state/view";
import { type MenuItem, menuItems } from "../../ui/Menu";
import { askEraseMessage } from "../erasure/EraseDialog";
import { askFork } from "../forks/ForkDialog";
import { periodOf } from "../replay/periods";
import { playReplay, seek } from "../replay/playback";
import { askRewind, undo } from "../undo/undoAndRewind";

function replayFrom(seq: number): void {
  seek(seq - 1, periodOf(seq));
  playReplay();
}

export function entryMenuItems(
  entry: Omit<EntryView, "author" | "text" | "target">,
  description: string,
): MenuItem[] {
  const { seq, time, seat, message, undone } = entry;
  const gm = isGm.value;
  return menuItems(
    { icon: Play, label: t("entry.replay"), run: () => replayFrom(seq) },
    isParticipant.value &&
      (gm || seat === me.value?.seat) &&
      !undone && { icon: Undo2, label: t("entry.undo"), run: () => undo(seq) },
    isParticipant.value &&
      gm &&
      seq < viewSeq.value && {
        icon: Rewind,
        label: t("rewind.here"),
        run: () => askRewind(seq, time),
      },
    gm && {
      icon: GitFork,
      label: t("timeline.fork"),
      run: () => askFork(seq, `${description} · ${formatDate(time)}`),
    },
    gm &&
      message &&
      !message.erased && {
        icon: Eraser,
        label: t("entry.erase"),
        run: () => askEraseMessage(message),
      },
  );
}
