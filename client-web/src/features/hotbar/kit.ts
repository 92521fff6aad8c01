/** The hotbar: ten slots of saved rolls, chat lines and actions. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isParticipant, isPlaying } from "../../state/session";
import { Hotbar } from "./Hotbar";
import { SaveActionButton, SaveRollButton } from "./SaveButtons";
import { activateSlot, hotbarSlots, placeOfKey } from "./slots";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  Footer: Hotbar,
  LastRollButtons: SaveRollButton,
  ActionFormButtons: SaveActionButton,
  key(name, event) {
    const slot = isPlaying.value && hotbarSlots.value.get(placeOfKey(name, event) ?? 0);
    if (slot && !event.repeat) void activateSlot(slot);
    return Boolean(slot);
  },
  shortcuts: () => (isParticipant.value ? [t("hotbar.keys"), t("hotbar.keys.edit")] : []),
});
