/** Lets a GM withhold a stretch from others' replays: they mark one end, then go to the other. */

import { computed, effect, signal } from "@preact/signals";
import { EyeOff } from "lucide";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { timelineOpen } from "../../state/uiState";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { frameWithheld } from "../replay/playback";
import { isReplaying, replayPosition } from "../replay/position";
import { sendUndoable } from "../undo/undoAndRewind";

const firstEnd = signal<number | null>(null);
const cancelWithholding = () => (firstEnd.value = null);

effect(() => void (timelineOpen.value || cancelWithholding()));

/** Marks the replay's position as one end of the stretch to withhold. */
export const beginWithholding = () => (firstEnd.value = replayPosition.value);

/** The first and last entry of the stretch that is being chosen. */
export const stretchToWithhold = computed(() => {
  if (firstEnd.value === null) return null;
  const ends = [firstEnd.value, replayPosition.value].map((seq) => Math.max(seq, 1));
  return [Math.min(...ends), Math.max(...ends)] as const;
});

async function withhold(first: number, last: number): Promise<void> {
  await sendUndoable("history.withhold", { first, last }, t("withhold.done"));
  cancelWithholding();
}

export function WithholdingNotice() {
  const within = Object.values(live.withheld.value).find(
    ({ first, last }) =>
      isReplaying.value && first <= replayPosition.value && replayPosition.value <= last,
  );
  if (stretchToWithhold.value) {
    const [first, last] = stretchToWithhold.value;
    return (
      <div class="withheld-notice">
        <Icon icon={EyeOff} />
        <p>{t("withhold.choosing", { count: last - first + 1 })}</p>
        <Button onClick={cancelWithholding}>{t("cancel")}</Button>
        <Button look="primary" once onClick={() => attempt(withhold(first, last))}>
          {t("withhold")}
        </Button>
      </div>
    );
  }
  if (!within && !frameWithheld.value) return null;
  return (
    <div class="withheld-notice">
      <Icon icon={EyeOff} />
      <p role="status">{t(within ? "withhold.within" : "withhold.veiled")}</p>
      {within && (
        <Button once onClick={() => attempt(command("history.release", { id: within.id }))}>
          {t("withhold.release")}
        </Button>
      )}
    </div>
  );
}
