/** Shortcuts go by the character typed, not the key's place, so that they work on any layout. */
import { signal } from "@preact/signals";
import { showShortcuts } from "../dialogs/ShortcutsDialog";
import { editToken } from "../dialogs/TokenDialog";
import { kits } from "../kits";
import { scene, select, selection, tokens, tool } from "../state/desk";
import { canSelect, party, selected } from "../state/encounters";
import { cursor } from "../state/hand";
import { aiming, intent, openSheet } from "../state/intent";
import { isMastering } from "../state/session";
import {
  copySelection,
  deleteSelection,
  paste,
  stepSelection,
  toggleHidden,
  turnSelection,
} from "../state/tokens";
import { fit, middle, panBy, zoomBy } from "./camera";
import { inHand, tools } from "./tools";

export const spaceHeld = signal(false);
/** As of the pointer's last move. */
export const altHeld = signal(false);
export const ZOOM_STEP = 1.3;

const arrow = (dx: number, dy: number) => (event: KeyboardEvent) => {
  if (!selection.value.length) panBy(-80 * dx, -80 * dy);
  else if (event.shiftKey && dx) turnSelection(45 * dx);
  else stepSelection(dx, dy);
};

function backOut(): void {
  if (aiming.value) aiming.value = false;
  else if (intent.value) intent.value = null;
  else if (openSheet.value) openSheet.value = null;
  else if (tool.value !== "select") tool.value = "select";
  else select([]);
}

function openSelected(): void {
  const actor = selected.value[0]?.actor;
  if (actor) openSheet.value = actor;
  else if (selection.value[0]) editToken(selection.value[0]);
}

const SHORTCUTS: Record<string, (event: KeyboardEvent) => unknown> = {
  arrowleft: arrow(-1, 0),
  arrowright: arrow(1, 0),
  arrowup: arrow(0, -1),
  arrowdown: arrow(0, 1),
  delete: deleteSelection,
  backspace: deleteSelection,
  enter: () => document.querySelector<HTMLElement>(".composer textarea")?.focus(),
  escape: backOut,
  e: openSelected,
  t: () => (aiming.value = !aiming.value && party.value.length > 0),
  h: () => isMastering.value && toggleHidden(),
  f: () => scene.value && fit(scene.value),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  "?": showShortcuts,
  "ctrl+a": () => select(tokens.value.filter(canSelect).map((token) => token.id)),
  "ctrl+c": copySelection,
  "ctrl+v": () => isMastering.value && paste(cursor.value ?? middle()),
};

function takeTool(key: string): boolean {
  const named = tools.value.find(({ shortcut }) => shortcut === key);
  if (named) tool.value = named === inHand.value ? "select" : named.name;
  return named !== undefined;
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (target.closest("input, textarea, select, [role=menu], [role=log]")) return;
    const onControl = target.closest("button, a, summary") !== null;
    if (event.key === " " && (cursor.value || !onControl)) {
      event.preventDefault();
      spaceHeld.value = true;
    }
    if (event.key === "Enter" && onControl) return;
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    if (
      inHand.value?.key?.(event) ||
      kits().some((kit) => kit.key?.(name, event)) ||
      takeTool(name)
    )
      return event.preventDefault();
    if (!Object.hasOwn(SHORTCUTS, name) || (name === "ctrl+c" && getSelection()?.toString()))
      return;
    event.preventDefault();
    SHORTCUTS[name]?.(event);
  });
  const letGo = () => {
    spaceHeld.value = false;
  };
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceHeld.value) return;
    // Or the button that has the focus would be pressed.
    event.preventDefault();
    letGo();
  });
  addEventListener("blur", letGo);
}
