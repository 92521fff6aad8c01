/** The buttons that undo, redo and open the timeline. */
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

/**
 * Toggles the timeline. The top bar's has a label; a phone has no room there, and shows the rail's
 * instead.
 */
function TimelineButton({ labelled }: { labelled?: boolean }) {
  const buttonProps = { icon: History, pressed: timelineOpen.value, onClick: toggleTimeline };
  return (
    <span class={labelled ? "timeline-toggle named" : "timeline-toggle"}>
      {labelled ? (
        <Button {...buttonProps}>{t("replay")}</Button>
      ) : (
        <Button {...buttonProps} label={t("replay")} />
      )}
    </span>
  );
}

export const LabelledTimelineButton = () => <TimelineButton labelled />;

export function UndoAndReplayButtons() {
  return (
    <div class="floating undo-buttons">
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
