/** The rule system's settings and reference tables. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    ruleSettings: typeof words;
  }
}

registerKit({ words });
