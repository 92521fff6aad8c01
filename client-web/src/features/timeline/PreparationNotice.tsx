/** A GM's preparation in a replay: its notice, opening it to all, and skipping it for the table. */

import { effect, untracked } from "@preact/signals";
import { PencilRuler } from "lucide";
import { t } from "../../i18n";
import { isGm, isParticipant } from "../../state/session";
import { viewedSeat } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { currentPeriod } from "../replay/periods";
import {
  frameWithheld,
  replayAsSeat,
  replayRunning,
  scrubbing,
  seek,
  showingToTable,
} from "../replay/playback";
import { isReplaying, replayPosition } from "../replay/position";
import { sendUndoable } from "../undo/undoAndRewind";
import { timelineMarks } from "./landmarks";
import { stretchToWithhold } from "./WithholdingNotice";

async function release(seq: number): Promise<void> {
  await sendUndoable("preparation.release", { seq }, t("preparation.released"));
  if (viewedSeat.value) replayAsSeat(viewedSeat.value);
}

// The table gets none of a preparation's steps, and would watch a still screen while they played.
effect(() => {
  if (!showingToTable.value || !replayRunning.value || scrubbing.value) return;
  const seq = replayPosition.value;
  const stretch = timelineMarks.value?.prepared.find(([first, last]) => first <= seq && seq < last);
  if (stretch) untracked(() => seek(stretch[1], currentPeriod.value));
});

/** Says that the replay is within a GM's preparation, and lets a GM open it to all. */
export function PreparationNotice() {
  const seq = replayPosition.value;
  // A stretch's last entry is its net result, which all may see as it was.
  const within = timelineMarks.value?.prepared.some(
    ([first, last]) => first <= seq && (seq < last || (seq === last && isGm.value)),
  );
  if (!within || !isReplaying.value || stretchToWithhold.value || frameWithheld.value) return null;
  return (
    <div class="withheld-notice preparation">
      <Icon icon={PencilRuler} />
      <p role="status">{t(isGm.value ? "preparation.within" : "preparation.veiled")}</p>
      {isGm.value && isParticipant.value && (
        <Button onClick={() => attempt(release(seq))}>{t("preparation.release")}</Button>
      )}
    </div>
  );
}
