/** A GM's preparation in a replay: its notice, opening it to all, and skipping it for the table. */

import { effect, untracked } from "@preact/signals";
import { PencilRuler } from "lucide";
import { t } from "../../i18n";
import { isGm, isParticipant } from "../../state/session";
import { viewedSeat } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { period } from "../replay/chapterRanges";
import { lookThrough, running, scrubbing, seek, showing, veiled } from "../replay/playback";
import { isReplaying, position } from "../replay/position";
import { undoable } from "../undo/undoAndRewind";
import { marks } from "./landmarks";
import { marked } from "./WithholdingNotice";

async function release(seq: number): Promise<void> {
  await undoable("preparation.release", { seq }, t("preparation.released"));
  if (viewedSeat.value) lookThrough(viewedSeat.value);
}

// The table gets none of a preparation's steps, and would watch a still screen while they played.
effect(() => {
  if (!showing.value || !running.value || scrubbing.value) return;
  const seq = position.value;
  const stretch = marks.value?.prepared.find(([first, last]) => first <= seq && seq < last);
  if (stretch) untracked(() => seek(stretch[1], period.value));
});

export function PreparationNotice() {
  const seq = position.value;
  // A stretch's last entry is its net result, which all may see as it was.
  const within = marks.value?.prepared.some(
    ([first, last]) => first <= seq && (seq < last || (seq === last && isGm.value)),
  );
  if (!within || !isReplaying.value || marked.value || veiled.value) return null;
  return (
    <div class="veil preparation">
      <Icon icon={PencilRuler} />
      <p role="status">{t(isGm.value ? "preparation.within" : "preparation.veiled")}</p>
      {isGm.value && isParticipant.value && (
        <Button onClick={() => attempt(release(seq))}>{t("preparation.release")}</Button>
      )}
    </div>
  );
}
