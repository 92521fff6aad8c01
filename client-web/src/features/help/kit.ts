/** The list of keyboard and touch shortcuts. */

import { registerKit } from "../../state/registry";
import { showShortcuts } from "./ShortcutsDialog";

import "./style.css";

export * from "./en";
export * from "./fr";

registerKit({
  key(name) {
    if (name === "?") showShortcuts();
    return name === "?";
  },
});
