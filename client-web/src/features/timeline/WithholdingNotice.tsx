/** A GM keeps a stretch out of others' replays: they mark one end, then go to the other. */

import { computed, effect, signal } from "@preact/signals";
import { EyeOff } from "lucide";
import { t } from "../../i18n";
import { command } from "../../net/server";
import { timelineOpen } from "../../state/uiState";
import { live } from "../../state/view";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { veiled } from "../replay/playback";
import { isReplaying, position } from "../replay/position";
import { undoable } from "../undo/undoAndRewind";

const anchor = signal<number | null>(null);
const drop = () => (anchor.value = null);

effect(() => void (timelineOpen.value || drop()));

export const beginWithholding = () => (anchor.value = position.value);

/** The first and last entry of the stretch that is being chosen. */
export const marked = computed(() => {
  if (anchor.value === null) return null;
  const ends = [anchor.value, position.value].map((seq) => Math.max(seq, 1));
  return [Math.min(...ends), Math.max(...ends)] as const;
});

async function withhold(first: number, last: number): Promise<void> {
  await undoable("history.withhold", { first, last }, t("withhold.done"));
  drop();
}

export function WithholdingNotice() {
  const within = Object.values(live.withheld.value).find(
    ({ first, last }) => isReplaying.value && first <= position.value && position.value <= last,
  );
  if (marked.value) {
    const [first, last] = marked.value;
    return (
      <div class="veil">
        <Icon icon={EyeOff} />
        <p>{t("withhold.choosing", { count: last - first + 1 })}</p>
        <Button onClick={drop}>{t("cancel")}</Button>
        <Button look="primary" once onClick={() => attempt(withhold(first, last))}>
          {t("withhold")}
        </Button>
      </div>
    );
  }
  if (!within && !veiled.value) return null;
  return (
    <div class="veil">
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
