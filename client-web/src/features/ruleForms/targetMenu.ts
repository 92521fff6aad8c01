/** Builds the menu of what the selected tokens can do to a target, or at a place. */

import { MousePointer2, ScrollText } from "lucide";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import type { Point, TokenView } from "../../net/protocol";
import { actingTokens, canSelect, selectedIds, selectTokens } from "../../state/selection";
import { showSheet } from "../../state/uiState";
import { type MenuItem, menuItems, openMenu, pointUnder } from "../../ui/Menu";
import { toast } from "../../ui/toasts";
import { aiming, stopAiming } from "./actionInProgress";
import { offersFor } from "./availableActions";

/** Returns the menu entry that opens a token's sheet, or false if it has none. */
export const sheetMenuItem = (token: TokenView | undefined): MenuItem | false =>
  !!token?.actor && {
    icon: ScrollText,
    label: t("token.sheet"),
    run: () => showSheet(token.actor),
  };

/** Asks which actions the selected tokens may take, with a target, at a place or with neither. */
export const selectionOffers = (aim: { target?: string; at?: Point } = {}) =>
  actingTokens.value.length
    ? offersFor({ tokens: actingTokens.value.map(({ id }) => id), ...aim })
    : Promise.resolve([]);

/** Asks what the selected tokens may do to a token, or else at a point of the screen. */
export const offersAt = (screen: Point, token: TokenView | undefined) =>
  selectionOffers(token ? { target: token.id } : { at: toCells(screen) });

/** Opens the menu of what the selection can do there. Returns false if there is nothing. */
export async function openTargetMenu(
  screen: Point,
  token: TokenView | undefined,
): Promise<boolean> {
  const offers = await offersAt(screen, token);
  const other = token && canSelect(token) && !selectedIds.value.has(token.id);
  const instead = other && {
    icon: MousePointer2,
    label: t("token.select", { name: token.name }),
    run: () => selectTokens([token.id]),
  };
  if (offers.length) openMenu(screen, [...offers, ...menuItems(instead, sheetMenuItem(token))]);
  return offers.length > 0;
}

/** Ends aiming with a click: opens the target's menu, or says that nothing can be done. */
export async function openAimedMenu(screen: Point, token: TokenView | undefined): Promise<void> {
  stopAiming();
  if (!(await openTargetMenu(screen, token))) toast(t("action.none"));
}

/** While aiming, takes a click on a token's row as a click on the token. Returns whether it did. */
export function aimFromList(event: MouseEvent, token: TokenView): boolean {
  if (!aiming.value) return false;
  void openAimedMenu(pointUnder(event), token);
  return true;
}
