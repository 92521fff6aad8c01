/** Builds the map's context menu, for the selection, a target or a place. */

import {
  CirclePlus,
  ClipboardPaste,
  Copy,
  Eye,
  EyeOff,
  Pencil,
  Radio,
  RotateCcw,
  RotateCw,
  Tag,
  Trash2,
  VenetianMask,
} from "lucide";
import { t } from "../../i18n";
import { toCells } from "../../map/camera";
import type { Point, TokenView } from "../../net/protocol";
import { scene } from "../../state/currentScene";
import { ping } from "../../state/ownGestures";
import { kits } from "../../state/registry";
import { canSelect, movableSelection, selectedIds, selectTokens } from "../../state/selection";
import { isPlaying, isPlayingAsGm } from "../../state/session";
import { type MenuItem, menuItems, openMenu } from "../../ui/Menu";
import { offersAt, openTargetMenu, selectionOffers, sheetMenuItem } from "../ruleForms/targetMenu";
import {
  copied,
  copySelection,
  deleteSelection,
  paste,
  toggleHidden,
  turnSelection,
  updateSelection,
} from "./editing";
import { editToken, newToken } from "./TokenDialog";
import { torchAction } from "./torchAction";

const MAX_OFFERS = 3;

/** Lists the menu entries that edit the selected tokens. */
export function selectionActions(): MenuItem[] {
  const [first, second] = movableSelection.value;
  if (!first) return [];
  const hidden = movableSelection.value.every((token) => token.hidden);
  const nameless = movableSelection.value.every((token) => token.name_hidden);
  return menuItems(
    !second && sheetMenuItem(first),
    !second && { icon: Pencil, label: t("token.edit"), run: () => editToken(first) },
    { icon: RotateCcw, label: t("token.turnLeft"), run: () => turnSelection(-45) },
    { icon: RotateCw, label: t("token.turnRight"), run: () => turnSelection(45) },
    torchAction(),
    isPlayingAsGm.value && {
      icon: hidden ? Eye : EyeOff,
      label: t(hidden ? "token.reveal" : "token.hide"),
      run: toggleHidden,
    },
    isPlayingAsGm.value && {
      icon: nameless ? Tag : VenetianMask,
      label: t(nameless ? "token.revealName" : "token.hideName"),
      run: () => updateSelection(() => ({ name_hidden: !nameless })),
    },
    isPlayingAsGm.value && { icon: Copy, label: t("copy"), run: copySelection },
    { icon: Trash2, label: t("delete"), run: deleteSelection },
  );
}

function groundActions(at: Point): MenuItem[] {
  return menuItems(
    isPlayingAsGm.value && { icon: CirclePlus, label: t("token.addHere"), run: () => newToken(at) },
    copied.value.length > 0 &&
      isPlayingAsGm.value && { icon: ClipboardPaste, label: t("paste"), run: () => paste(at) },
    isPlaying.value && { icon: Radio, label: t("ping.here"), run: () => ping(at) },
    ...kits.flatMap((kit) => kit.actions?.(at) ?? []),
  );
}

/** Opens the context menu of a token, or of the ground if there is no token there. */
export async function openMapMenu(screen: Point, token: TokenView | undefined): Promise<void> {
  if (!scene.value) return;
  if (!token)
    return openMenu(screen, [
      ...(await offersAt(screen, token)),
      ...groundActions(toCells(screen)),
    ]);
  const isSelected = selectedIds.value.has(token.id) && canSelect(token);
  if (!isSelected && (await openTargetMenu(screen, token))) return;
  if (!canSelect(token))
    return openMenu(screen, [
      ...menuItems(sheetMenuItem(token)),
      ...groundActions(toCells(screen)),
    ]);
  if (!isSelected) selectTokens([token.id]);
  const offers = (await selectionOffers()).filter(({ why }) => !why);
  // A character's many actions have their own button, and would bury these.
  openMenu(screen, [...(offers.length <= MAX_OFFERS ? offers : []), ...selectionActions()]);
}
