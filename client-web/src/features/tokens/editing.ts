/**
 * Creates, changes, copies and deletes tokens, for the keys, the menu, the toolbar and the dialog.
 */

import { snapToken, stepFrom } from "../../geometry/grid";
import { movedBy } from "../../geometry/points";
import { t } from "../../i18n";
import type { BarView, Point, SceneView, TokenCreate, TokenView } from "../../net/protocol";
import { command } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { scene } from "../../state/currentScene";
import { optimisticEdits, withEdits } from "../../state/optimisticEdits";
import { expectedPosition, moveTokens } from "../../state/ownGestures";
import { movableSelection, selectTokens } from "../../state/selection";
import { personAt } from "../../state/session";
import { live } from "../../state/view";
import { attempt } from "../../ui/toasts";
import { sendUndoable } from "../undo/undoAndRewind";

/** A bar being edited. Its value may be typed text, or null for a new bar, which starts full. */
export type BarDraft = Omit<BarView, "value"> & { value: number | string | null };
/** The fields of a token that its dialog edits. */
export type TokenSettings = Omit<TokenView, "id" | "scene" | "x" | "y" | "bars"> & {
  bars: BarDraft[];
};

const [copied, setCopied] = createSignal<TokenView[]>([]);

export { copied };

/** Unanswered updates. Quick presses build on them, or a slow connection would lose all but one. */
const pendingUpdates = optimisticEdits<Partial<TokenSettings> & { id: string }>();
const expected = (token: TokenView) => withEdits(token, pendingUpdates.sent.value);

/** Changes each selected token by the fields that `change` gives for it, in one entry. */
export async function updateSelection(
  change: (token: TokenView) => Partial<TokenSettings>,
): Promise<void> {
  const updates = movableSelection.value.map((token) => ({
    id: token.id,
    ...change(expected(token)),
  }));
  if (!updates.length) return;
  await pendingUpdates.showUntil(updates, command("tokens.update", { updates }));
}

/** Moves the selection one cell as an arrow key asks, unless a token would leave the scene. */
export function stepSelection(arrow: Point): void {
  const [[first], on] = [movableSelection.value, scene.value];
  if (!first || !on) return;
  const way = stepFrom(expectedPosition(first), arrow, on);
  const moves = movedBy(movableSelection.value.map(expectedPosition), way);
  const leaves = (to: number, step: number, side: number) =>
    step < 0 ? to < 0 : step > 0 && to > side;
  if (moves.some(({ x, y }) => leaves(x, arrow.x, on.width) || leaves(y, arrow.y, on.height)))
    return;
  void moveTokens(moves);
}

export function turnSelection(degrees: number): void {
  void updateSelection((token) => ({ facing: (token.facing + degrees + 720) % 360 }));
}

export function toggleHidden(): void {
  const hidden = !movableSelection.value.every((token) => expected(token).hidden);
  void updateSelection(() => ({ hidden }));
}

/** Applies what was changed in `opened` to the token as it is now, which others may have edited. */
export async function saveToken(opened: TokenView, changes: Partial<TokenSettings>): Promise<void> {
  const now = live.tokens.value[opened.id] ?? opened;
  const { bars, conditions, timers } = changes;
  const update = { ...changes, id: opened.id, snap: true };
  if (conditions) {
    const removed = opened.conditions.filter((name) => !conditions.includes(name));
    const added = conditions.filter((name) => !opened.conditions.includes(name));
    update.conditions = [...new Set([...now.conditions, ...added])].filter(
      (name) => !removed.includes(name),
    );
  }
  if (timers) {
    // The timers that were not edited may have counted down since the dialog opened.
    const edited = (name: string) => timers[name] !== opened.timers[name];
    update.timers = Object.fromEntries([
      ...Object.entries(now.timers).filter(([name]) => !edited(name)),
      ...Object.entries(timers).filter(([name]) => edited(name)),
    ]);
  }
  if (bars) {
    update.bars = bars.map((bar) => {
      const [was, is] = [opened, now].map((token) =>
        token.bars.find(({ label }) => label === bar.label),
      );
      const latest = (field: "value" | "max") => (is && bar[field] === was?.[field] ? is : bar);
      return { ...bar, value: latest("value").value, max: latest("max").max };
    });
  }
  await command("token.update", update);
}

export function deleteSelection(): void {
  const ids = movableSelection.value.map((token) => token.id);
  const name = movableSelection.value[0]?.name;
  if (name === undefined) return;
  const done = ids.length > 1 ? t("deleted.tokens", { count: ids.length }) : t("deleted", { name });
  void attempt(sendUndoable("tokens.delete", { ids }, done));
}

export function copySelection(): void {
  if (movableSelection.value.length) setCopied(movableSelection.value);
}

/** Creates the copied tokens near a point of the current scene, and selects them. */
export async function paste({ x, y }: Point): Promise<void> {
  const target = scene.value;
  if (!copied.value.length || !target) return;
  const copies = copied.value.map(({ id: _, ...token }) => ({
    ...token,
    scene: target.id,
    owner: personAt(token.owner)?.seat ?? null,
  }));
  // Deselect first, or a key meant for the copies would reach the originals until the answer comes.
  selectTokens([]);
  selectTokens(
    (await attempt(command("tokens.create", { tokens: copies, near: { x, y } })))?.ids ?? [],
  );
}

/**
 * Creates a token on the free cell nearest to `near`, on that side of the walls. Returns its id.
 */
export async function placeToken(
  on: SceneView,
  near: Point,
  token: Omit<TokenCreate, "scene" | "x" | "y">,
  send = command,
): Promise<string> {
  const [at, beside] = [snapToken(near, token.size ?? 1, on), { x: near.x, y: near.y }];
  return (await send("token.create", { ...token, ...at, beside, scene: on.id })).id;
}
