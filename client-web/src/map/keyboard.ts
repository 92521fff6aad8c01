/** The map's keyboard shortcuts. They go by the character typed, so they work on any layout. */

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

const arrow = (dx: number, dy: number) => () => panBy(-80 * dx, -80 * dy);

function handleEscape(): void {
  if (openSheet.value) closeSheet();
  else if (tool.value !== "select") setTool("select");
  else selectTokens([]);
}

const SHORTCUTS: Record<string, () => unknown> = {
  arrowleft: arrow(-1, 0),
  arrowright: arrow(1, 0),
  arrowup: arrow(0, -1),
  arrowdown: arrow(0, 1),
  escape: handleEscape,
  f: () => scene.value && fitScene(scene.value),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
};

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
      setToolByShortcut(name)
    )
      return event.preventDefault();
    if (!Object.hasOwn(SHORTCUTS, name)) return;
    event.preventDefault();
    SHORTCUTS[name]?.();
  });
  const letGo = () => {
    setSpaceHeld(false);
  };
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !spaceHeld.value) return;
    // Otherwise the button that has the focus would be pressed.
    event.preventDefault();
    letGo();
  });
  addEventListener("blur", letGo);
}
