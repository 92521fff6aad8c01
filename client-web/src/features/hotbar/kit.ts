/** The hotbar: ten slots of saved rolls, chat lines and actions. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isParticipant, isPlaying } from "../../state/session";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import { Hotbar } from "./Hotbar";
import { SaveActionButton, SaveRollButton } from "./SaveButtons";
import { activateSlot, hotbarSlots, placeOfKey } from "./slots";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    hotbar: typeof words;
  }
}

registerKit({
  words,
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
