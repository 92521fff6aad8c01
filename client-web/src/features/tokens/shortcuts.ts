/** The keyboard shortcuts that act on the selected tokens. */
import { ARROWS } from "../../geometry/points";
import { middle } from "../../map/camera";
import { tokens } from "../../state/currentScene";
import { cursor } from "../../state/ownGestures";
import { canSelect, select, selected, selection } from "../../state/selection";
import { isMastering } from "../../state/session";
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
  const actor = selected.value[0]?.actor;
  if (actor) showSheet(actor);
  else if (selection.value[0]) editToken(selection.value[0]);
}

const SHORTCUTS: Record<string, () => unknown> = {
  delete: deleteSelection,
  backspace: deleteSelection,
  e: openSelected,
  h: () => isMastering.value && toggleHidden(),
  "ctrl+a": () => select(tokens.value.filter(canSelect).map((token) => token.id)),
  "ctrl+c": copySelection,
  "ctrl+v": () => isMastering.value && paste(cursor.value ?? middle()),
};

export function tokenKey(name: string, event: KeyboardEvent): boolean {
  const arrow = !name.startsWith("ctrl+") && ARROWS.get(event.key);
  if (arrow && selection.value.length) {
    if (event.shiftKey && arrow.x) turnSelection(45 * arrow.x);
    else stepSelection(arrow.x, arrow.y);
    return true;
  }
  if (!Object.hasOwn(SHORTCUTS, name) || (name === "ctrl+c" && getSelection()?.toString()))
    return false;
  SHORTCUTS[name]?.();
  return true;
}
