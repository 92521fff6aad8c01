/** What can be done to the selected tokens, from the keyboard, the menu or the toolbar. */
import { signal } from "@preact/signals";
import { t } from "../i18n";
import { freeCell } from "../map/grid";
import type { Point, TokenCreate, TokenUpdate, TokenView } from "../net/protocol";
import { confirmAction } from "../ui/Confirm";
import { attempt } from "../ui/toasts";
import { scene, select, selection, tokens } from "./desk";
import { expectedAt, moveTokens } from "./hand";
import { command, personAt } from "./session";

export const copied = signal<TokenView[]>([]);

function updateSelection(change: (token: TokenView) => Omit<TokenUpdate, "id">): void {
  const updates = selection.value.map((token) => ({ id: token.id, ...change(token) }));
  if (updates.length) void attempt(command("tokens.update", { updates }));
}

export function stepSelection(dx: number, dy: number): void {
  const { width = 0, height = 0 } = scene.value ?? {};
  const moves = selection.value.map((token) => {
    const { x, y } = expectedAt(token);
    return { id: token.id, x: x + dx, y: y + dy };
  });
  const leaves = (to: number, step: number, side: number) =>
    step < 0 ? to < 0 : step > 0 && to > side;
  if (!moves.some(({ x, y }) => leaves(x, dx, width) || leaves(y, dy, height)))
    void moveTokens(moves);
}

export function turnSelection(degrees: number): void {
  updateSelection((token) => ({ facing: (token.facing + degrees + 720) % 360 }));
}

export function toggleHidden(): void {
  const hidden = !selection.value.every((token) => token.hidden);
  updateSelection(() => ({ hidden }));
}

export function deleteSelection(): void {
  const ids = selection.value.map((token) => token.id);
  const name = selection.value[0]?.name;
  if (name === undefined) return;
  confirmAction({
    title:
      ids.length > 1 ? t("token.deleteMany", { count: ids.length }) : t("deleteNamed", { name }),
    text: t("noWayBack"),
    action: t("delete"),
    run: () => command("tokens.delete", { ids }),
  });
}

export function copySelection(): void {
  if (selection.value.length) copied.value = selection.value;
}

export async function paste(near: Point): Promise<void> {
  const [first] = copied.value;
  const target = scene.value;
  if (!first || !target) return;
  const to = freeCell(near, first.size, target, tokens.value);
  const copies = copied.value.map(({ id: _, ...token }) => ({
    ...token,
    scene: target.id,
    owner: personAt(token.owner)?.seat ?? null,
    x: token.x + to.x - first.x,
    y: token.y + to.y - first.y,
  }));
  select((await attempt(command("tokens.create", { tokens: copies })))?.ids ?? []);
}

/** Create a token on the free cell nearest to `near`, and select it. */
export async function placeToken(near: Point, token: Omit<TokenCreate, "scene" | "x" | "y">) {
  if (!scene.value) return;
  const at = freeCell(near, token.size ?? 1, scene.value, tokens.value);
  select([(await command("token.create", { ...token, ...at, scene: scene.value.id })).id]);
}
