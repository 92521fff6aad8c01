/** The menu of what the selected tokens can do to a target, or at a place. */

import { MousePointer2, ScrollText } from "lucide";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import type { Point, TokenView } from "../../net/protocol";
import { actingTokens, canSelect, selectedIds, selectTokens } from "../../state/selection";
import { showSheet } from "../../state/uiState";
import { type MenuItem, menuItems, openMenu } from "../../ui/Menu";
import { toast } from "../../ui/toasts";
import { aiming, stopAiming } from "./actionInProgress";
import { offersFor } from "./availableActions";

export const sheetOf = (token: TokenView | undefined): MenuItem | false =>
  !!token?.actor && {
    icon: ScrollText,
    label: t("token.sheet"),
    run: () => showSheet(token.actor),
  };

export const partyOffers = (aim: { target?: string; at?: Point } = {}) =>
  actingTokens.value.length
    ? offersFor({ tokens: actingTokens.value.map(({ id }) => id), ...aim })
    : Promise.resolve([]);

export const aimAt = (screen: Point, token: TokenView | undefined) =>
  partyOffers(token ? { target: token.id } : { at: toCells(screen) });

/** What the selection can do to a token or at a place. False if there is nothing. */
export async function openTargetMenu(
  screen: Point,
  token: TokenView | undefined,
): Promise<boolean> {
  const offers = await aimAt(screen, token);
  const other = token && canSelect(token) && !selectedIds.value.has(token.id);
  const instead = other && {
    icon: MousePointer2,
    label: t("token.select", { name: token.name }),
    run: () => selectTokens([token.id]),
  };
  if (offers.length) openMenu(screen, [...offers, ...menuItems(instead, sheetOf(token))]);
  return offers.length > 0;
}

export async function openAimedMenu(screen: Point, token: TokenView | undefined): Promise<void> {
  stopAiming();
  if (!(await openTargetMenu(screen, token))) toast(t("action.none"));
}

/** While aiming, a token's line in a list stands for the token. Says whether it did. */
export function aimFromList({ currentTarget }: MouseEvent, token: TokenView): boolean {
  if (!aiming.value) return false;
  const { left, bottom } = (currentTarget as Element).getBoundingClientRect();
  void openAimedMenu({ x: left, y: bottom }, token);
  return true;
}
