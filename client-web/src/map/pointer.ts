/** Mouse, pen and touch input on the map: tells clicks, long presses, drags and pinches apart. */

import { batch, effect } from "@preact/signals";
import { clamp } from "../geometry/clamp";
import { distance, midpoint } from "../geometry/points";
import type { Point, TokenView } from "../net/protocol";
import type { Drag } from "../state/kit";
import { moveCursor, ping } from "../state/ownGestures";
import { kits } from "../state/registry";
import { canSelect, hoverToken, isMine, selectedIds, selectTokens } from "../state/selection";
import { isPlaying } from "../state/session";
import { tool } from "../state/uiState";
import { selectionAfterClick } from "../ui/multiSelect";
import { activeTool } from "./availableTools";
import { panBy, toCells, zoomBy } from "./camera";
import { setAltHeld, spaceHeld } from "./keyboard";
import { boxSelectTokens, panDrag, tokenAt } from "./panAndSelectDrags";

const LONG_PRESS_MS = 550;

/** What the pointer does while no feature's tool is active. Points are on the screen. */
export interface PointerActions {
  /** Returns true if it has handled the click, which then changes no selection. */
  click(at: Point, token: TokenView | undefined): boolean;
  doubleClick(token: TokenView): void;
  /** Drags the selection by one of its tokens. */
  drag(from: Point, token: TokenView): Drag;
  openMenu(at: Point, token: TokenView | undefined): unknown;
}

interface Press {
  from: Point;
  event: PointerEvent;
  /** The token under the press, if this person may select it. */
  token: TokenView | undefined;
  drag: Drag | null;
  timer: number;
  /** Whether the press has pinged. It may still become a drag. */
  pinged?: boolean;
}

export const screenPointOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

function ownTokenAt(screen: Point): TokenView | undefined {
  const token = tokenAt(toCells(screen));
  return token && canSelect(token) ? token : undefined;
}

const pans = (event: PointerEvent) =>
  event.button !== 0 || spaceHeld.value || tool.value !== "select" || !isPlaying.value;

/** Returns how many pixels a press may move before it is a drag. */
const dragThresholdOf = ({ event, pinged }: Press) =>
  pinged ? 24 : event.pointerType === "touch" ? 10 : 4;

/** Whether a press was held. A busy device may report the end of a tap only after its ping. */
const wasLongPress = ({ event, pinged }: Press, end: PointerEvent) =>
  pinged && end.timeStamp - event.timeStamp >= LONG_PRESS_MS;

function startDrag({ from, event, token }: Press, actions: PointerActions): Drag {
  const own = !event.button && !spaceHeld.value && activeTool.value?.drag?.(toCells(from), event);
  if (own) return own;
  if (token && isMine(token)) {
    if (!selectedIds.value.has(token.id))
      selectTokens([...(event.shiftKey ? selectedIds.value : []), token.id]);
    return actions.drag(from, token);
  }
  return pans(event) || event.pointerType === "touch"
    ? panDrag(from)
    : boxSelectTokens(from, event.shiftKey);
}

function click({ from, event, token }: Press, actions: PointerActions): void {
  const at = toCells(from);
  const anyToken = tokenAt(at);
  if (event.button === 2)
    void (activeTool.value?.rightClick?.(at) || actions.openMenu(from, anyToken));
  else if (event.button !== 0) return;
  else if (activeTool.value) activeTool.value.click?.(at, event);
  else if (tool.value === "ping") ping(at, event.shiftKey);
  else if (actions.click(from, anyToken)) return;
  else if (token || !kits.some((kit) => kit.click?.(at)))
    selectTokens(token ? selectionAfterClick(selectedIds.value, token.id, event.shiftKey) : []);
}

export function listenToPointer(canvas: HTMLCanvasElement, actions: PointerActions): void {
  const fingers = new Map<number, Point>();
  let press: Press | null = null;

  function release(): void {
    clearTimeout(press?.timer);
    press?.drag?.clear?.();
    press = null;
  }

  function longPress(current: Press): void {
    const { from, event, token } = current;
    // A mouse that rests on a token is about to drag it.
    if (event.button !== 0 || activeTool.value || (token && event.pointerType !== "touch")) return;
    if (token) {
      release();
      void actions.openMenu(from, token);
    } else {
      current.pinged = true;
      ping(toCells(from), event.shiftKey);
    }
  }

  function pinch(id: number, to: Point): void {
    const from = fingers.get(id);
    const other = [...fingers].find(([key]) => key !== id)?.[1];
    if (!from || !other) return;
    panBy((to.x - from.x) / 2, (to.y - from.y) / 2);
    zoomBy(distance(to, other) / Math.max(distance(from, other), 1), midpoint(to, other));
  }

  canvas.onpointerdown = (event) => {
    const from = screenPointOf(event);
    canvas.setPointerCapture(event.pointerId);
    // A value being typed for the selection is applied before the selection changes.
    canvas.focus();
    fingers.set(event.pointerId, from);
    release();
    if (fingers.size > 1) return;
    const token = pans(event) ? undefined : ownTokenAt(from);
    const timer = setTimeout(() => press && longPress(press), LONG_PRESS_MS);
    press = { from, event, token, drag: null, timer };
  };

  canvas.onpointermove = (event) => {
    const to = screenPointOf(event);
    if (fingers.size > 1) pinch(event.pointerId, to);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, to);
    if (press && !press.drag && distance(press.from, to) > dragThresholdOf(press)) {
      clearTimeout(press.timer);
      press.drag = startDrag(press, actions);
    }
    press?.drag?.move(to, event);
    const at = toCells(to);
    moveCursor(at);
    hoverToken(press?.drag ? undefined : tokenAt(at)?.id);
    setAltHeld(event.altKey);
    if (press?.drag) return;
    const handle = (isPlaying.value && ownTokenAt(to)) || kits.some((kit) => kit.hasHandle?.(at));
    canvas.classList.toggle("over-handle", Boolean(handle) && !activeTool.value);
  };

  canvas.onpointerup = (event) => {
    fingers.delete(event.pointerId);
    batch(() => {
      if (press?.drag) press.drag.end?.();
      else if (press && !wasLongPress(press, event)) click(press, actions);
      release();
    });
  };

  canvas.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    release();
  };
  canvas.onpointerleave = () => {
    moveCursor(null);
    hoverToken(undefined);
  };
  canvas.ondblclick = (event) => {
    const at = toCells(screenPointOf(event));
    const token = tokenAt(at);
    if (activeTool.value) activeTool.value.doubleClick?.(at);
    else if (token) actions.doubleClick(token);
  };
  // A tap would end in a click on whatever it has just made appear under the finger.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch comes as small steps with Ctrl held; Firefox may count in lines.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      zoomBy(Math.exp(-clamp(pixels, -200, 200) / 600), screenPointOf(event));
    },
    { passive: false },
  );
  addEventListener("keydown", (event) => event.key === "Escape" && release());
  // A GM may start a screening under someone's drag.
  effect(() => void (isPlaying.value || release()));
}
