/** The map's menu: actions on the selection, or on a place. */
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
  Trash2,
} from "lucide";
import { editToken, newToken } from "../dialogs/TokenDialog";
import { t } from "../i18n";
import { toCells } from "../map/camera";
import type { Point, TokenView } from "../net/protocol";
import { scene, select, selectedIds, selection } from "../state/desk";
import { ping } from "../state/hand";
import { isGm, isPlaying } from "../state/session";
import {
  copied,
  copySelection,
  deleteSelection,
  paste,
  toggleHidden,
  turnSelection,
} from "../state/tokens";
import { type Action, openMenu } from "../ui/Menu";

const offered = (...actions: (Action | false | undefined)[]) => actions.filter((one) => !!one);

export function selectionActions(): Action[] {
  const [first, second] = selection.value;
  const hidden = selection.value.every((token) => token.hidden);
  return offered(
    first && !second && { icon: Pencil, label: t("token.edit"), run: () => editToken(first) },
    { icon: RotateCcw, label: t("token.turnLeft"), run: () => turnSelection(-45) },
    { icon: RotateCw, label: t("token.turnRight"), run: () => turnSelection(45) },
    isGm.value && {
      icon: hidden ? Eye : EyeOff,
      label: t(hidden ? "token.reveal" : "token.hide"),
      run: toggleHidden,
    },
    isGm.value && { icon: Copy, label: t("copy"), run: copySelection },
    { icon: Trash2, label: t("delete"), run: deleteSelection },
  );
}

function groundActions(at: Point): Action[] {
  return offered(
    isGm.value && { icon: CirclePlus, label: t("token.addHere"), run: () => newToken(at) },
    copied.value.length > 0 &&
      isGm.value && { icon: ClipboardPaste, label: t("paste"), run: () => paste(at) },
    isPlaying.value && { icon: Radio, label: t("ping.here"), run: () => ping(at) },
  );
}

export function openMapMenu(screen: Point, token: TokenView | undefined): void {
  if (token && !selectedIds.value.has(token.id)) select([token.id]);
  if (scene.value) openMenu(screen, token ? selectionActions() : groundActions(toCells(screen)));
}
