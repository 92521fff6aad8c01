/** Rule fields: controls for the fields that a rule system declares. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    ruleFields: typeof words;
  }
}

registerKit({ words });
