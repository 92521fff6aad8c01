/** The keyboard shortcuts that act on the selected tokens. */
import { ARROWS } from "../../geometry/points";
import { viewCentre } from "../../map/camera";
import { tokens } from "../../state/currentScene";
import { cursor } from "../../state/ownGestures";
import { canSelect, movableSelection, selectedTokens, selectTokens } from "../../state/selection";
import { isPlayingAsGm } from "../../state/session";
import { showSheet } from "../../state/uiState";
import {
  copySelection,
  deleteSelection,
  paste,
  stepSelection,
  toggleHidden,
  turnSelection,
} from "./editing";
import { editToken } from "./TokenDialog";

function openSelected(): void {
  const actor = selectedTokens.value[0]?.actor;
  if (actor) showSheet(actor);
  else if (movableSelection.value[0]) editToken(movableSelection.value[0]);
}

const SHORTCUTS: Record<string, () => unknown> = {
  delete: deleteSelection,
  backspace: deleteSelection,
  e: openSelected,
  h: () => isPlayingAsGm.value && toggleHidden(),
  "ctrl+a": () => selectTokens(tokens.value.filter(canSelect).map((token) => token.id)),
  "ctrl+c": copySelection,
  "ctrl+v": () => isPlayingAsGm.value && paste(cursor.value ?? viewCentre()),
};

/** Runs the shortcut of a key, and returns whether there was one. */
export function tokenKey(name: string, event: KeyboardEvent): boolean {
  const arrow = ARROWS.get(name);
  if (arrow && movableSelection.value.length) {
    if (event.shiftKey && arrow.x) turnSelection(45 * arrow.x);
    else stepSelection(arrow);
    return true;
  }
  if (!Object.hasOwn(SHORTCUTS, name) || (name === "ctrl+c" && getSelection()?.toString()))
    return false;
  SHORTCUTS[name]?.();
  return true;
}
