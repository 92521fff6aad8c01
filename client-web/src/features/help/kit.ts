/** The list of keyboard and touch shortcuts. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";
import { showShortcuts } from "./ShortcutsDialog";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    help: typeof words;
  }
}

registerKit({
  words,
  key(name) {
    if (name === "?") showShortcuts();
    return name === "?";
  },
});
