/** The shortcuts of undo and replay. Like the map's, they go by the character typed. */

import { isParticipant } from "../../state/session";
import { openSheet, timelineOpen } from "../../state/uiState";
import { inPast } from "../../state/view";
import { toast } from "../../ui/toasts";
import { backToPresent, stepReplay, togglePlay, whyReadOnly } from "../replay/playback";
import { redo, undo } from "../undo/undoAndRewind";
import { toggleTimeline } from "./UndoAndReplayButtons";

const TYPING_SELECTOR = "textarea, input[type=text], [role=menu]";

const PLAYBACK_KEYS: Record<string, () => unknown> = {
  j: () => stepReplay(-1),
  k: togglePlay,
  l: () => stepReplay(1),
};

function undoActionFor(
  key: string,
  { shiftKey, repeat }: KeyboardEvent,
): (() => unknown) | undefined {
  if (!isParticipant.value || (key !== "z" && key !== "y")) return undefined;
  // A key held down must not undo entry after entry of a game that others share.
  if (repeat) return () => {};
  if (inPast.value) return () => toast(whyReadOnly());
  return key === "y" || shiftKey ? redo : () => undo();
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (event.altKey || document.querySelector("dialog[open]")) return;
  const typing = target.closest(TYPING_SELECTOR);
  if (event.ctrlKey || event.metaKey) {
    // Once a sheet's field is saved, the browser's own undo would only type its old value again.
    return typing && !typing.matches("[data-saved=true]") ? undefined : undoActionFor(key, event);
  }
  if (typing || target.closest("select")) return;
  if (key === "escape" && !openSheet.value) {
    return inPast.value ? backToPresent : timelineOpen.value ? toggleTimeline : undefined;
  }
  if (key === "r") return toggleTimeline;
  return timelineOpen.value && Object.hasOwn(PLAYBACK_KEYS, key) ? PLAYBACK_KEYS[key] : undefined;
}

/** Handles the keys of undo and replay, until the function that it returns is called. */
export function listenToHistoryKeys(): () => void {
  function press(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }
  // The listener captures, so that it runs before a sheet can stop the event or Escape can close
  // it.
  addEventListener("keydown", press, true);
  return () => removeEventListener("keydown", press, true);
}
