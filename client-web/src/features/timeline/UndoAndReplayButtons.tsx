import { History, Redo2, Undo2 } from "lucide";
import { t } from "../../i18n";
import { isPlaying } from "../../state/session";
import { setTimelineOpen, timelineOpen } from "../../state/uiState";
import { Button } from "../../ui/Button";
import { closeTimeline } from "../replay/playback";
import { redo, undo } from "../undo/undoAndRewind";

export function toggleTimeline(): void {
  if (timelineOpen.value) closeTimeline();
  else setTimelineOpen(true);
}

/** It is named in the top bar. A phone has no room there, and shows the rail's instead. */
function TimelineButton({ named }: { named?: boolean }) {
  const shared = { icon: History, pressed: timelineOpen.value, onClick: toggleTimeline };
  return (
    <span class={named ? "opener named" : "opener"}>
      {named ? (
        <Button {...shared}>{t("replay")}</Button>
      ) : (
        <Button {...shared} label={t("replay")} />
      )}
    </span>
  );
}

export const NamedTimelineButton = () => <TimelineButton named />;

export function HistoryButtons() {
  return (
    <div class="floating undoing">
      {isPlaying.value && (
        <>
          <Button icon={Undo2} label={t("undo.last")} onClick={() => undo()} />
          <Button icon={Redo2} label={t("redo.last")} onClick={redo} />
        </>
      )}
      <TimelineButton />
    </div>
  );
}
