/** The map's keyboard shortcuts. They go by the character typed, so they work on any layout. */

import { ARROWS } from "../geometry/points";
import { createSignal } from "../signals/createSignal";
import { scene } from "../state/currentScene";
import { cursor } from "../state/ownGestures";
import { kits } from "../state/registry";
import { selectTokens } from "../state/selection";
import { closeSheet, openSheet, setTool, tool } from "../state/uiState";
import { activeTool, tools } from "./availableTools";
import { fitScene, panBy, zoomBy } from "./camera";

const [spaceHeld, setSpaceHeld] = createSignal(false);
/** Whether Alt was held at the pointer's last move. */
export const [altHeld, setAltHeld] = createSignal(false);
export const ZOOM_STEP = 1.3;
export { spaceHeld };

function handleEscape(): void {
  if (openSheet.value) closeSheet();
  else if (tool.value !== "select") setTool("select");
  else selectTokens([]);
}

const SHORTCUTS: Record<string, () => unknown> = {
  escape: handleEscape,
  f: () => scene.value && fitScene(scene.value),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
};

/** Runs the map's own shortcut for a key, and returns whether there was one. */
function mapKey(name: string): boolean {
  const arrow = ARROWS.get(name);
  if (arrow) panBy(-80 * arrow.x, -80 * arrow.y);
  else if (Object.hasOwn(SHORTCUTS, name)) SHORTCUTS[name]?.();
  else return false;
  return true;
}

function setToolByShortcut(key: string): boolean {
  const named = tools.value.find(({ shortcut }) => shortcut === key);
  if (named) setTool(named === activeTool.value ? "select" : named.name);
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
      setSpaceHeld(true);
    }
    if (event.key === "Enter" && onControl) return;
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    if (
      activeTool.value?.key?.(event) ||
      kits.some((kit) => kit.key?.(name, event)) ||
      setToolByShortcut(name) ||
      mapKey(name)
    )
      event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceHeld.value) return;
    // Otherwise the button that has the focus would be pressed.
    event.preventDefault();
    setSpaceHeld(false);
  });
  addEventListener("blur", () => setSpaceHeld(false));
}
