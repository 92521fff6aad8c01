/** A GM's controls of the table: pausing the game, and viewing it as a player does. */

import { t } from "../../i18n";
import { registerKit } from "../../state/registry";
import { isGm, isPlayingAsGm } from "../../state/session";
import { GmControlButtons, GmControlNotices, togglePause } from "./pauseAndViewAs";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  Notice: GmControlNotices,
  Buttons: GmControlButtons,
  key(name, { repeat }) {
    if (name !== "p" || !isPlayingAsGm.value) return false;
    if (!repeat) void togglePause();
    return true;
  },
  shortcuts: () => (isGm.value ? [t("keys.pause")] : []),
});
