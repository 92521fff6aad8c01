/** The shortcuts of undo and replay. Like the map's, they go by the character typed. */

import { t } from "../../i18n";
import { isParticipant } from "../../state/session";
import { openSheet, timelineOpen } from "../../state/uiState";
import { inPast } from "../../state/view";
import { toast } from "../../ui/toasts";
import { backToPresent, shadowing, step, togglePlay } from "../replay/playback";
import { redo, undo } from "../undo/undoAndRewind";
import { toggleTimeline } from "./UndoAndReplayButtons";

const TYPED_IN = "textarea, input[type=text], [role=menu]";

const TRANSPORT: Record<string, () => unknown> = {
  j: () => step(-1),
  k: togglePlay,
  l: () => step(1),
};

function undoing(key: string, { shiftKey, repeat }: KeyboardEvent): (() => unknown) | undefined {
  if (!isParticipant.value || (key !== "z" && key !== "y")) return undefined;
  // A key held down must not unravel an evening that others share.
  if (repeat) return () => {};
  if (inPast.value) return () => toast(t(shadowing.value ? "viewAs.live" : "past.unchanging"));
  return key === "y" || shiftKey ? redo : () => undo();
}

function meaning(event: KeyboardEvent): (() => unknown) | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (event.altKey || document.querySelector("dialog[open]")) return;
  const typing = target.closest(TYPED_IN);
  if (event.ctrlKey || event.metaKey) {
    // Once a sheet's field is saved, the browser's own undo would only type its old value again.
    return typing && !typing.matches("[data-saved=true]") ? undefined : undoing(key, event);
  }
  if (typing || target.closest("select")) return;
  if (key === "escape" && !openSheet.value) {
    return inPast.value ? backToPresent : timelineOpen.value ? toggleTimeline : undefined;
  }
  if (key === "r") return toggleTimeline;
  return timelineOpen.value && Object.hasOwn(TRANSPORT, key) ? TRANSPORT[key] : undefined;
}

export function listenToHistoryKeys(): () => void {
  function press(event: KeyboardEvent): void {
    const act = meaning(event);
    if (!act) return;
    event.preventDefault();
    act();
  }
  // Before a sheet can stop the event, or Escape can close it.
  addEventListener("keydown", press, true);
  return () => removeEventListener("keydown", press, true);
}
