/** Roll tables: editing, importing and rolling on them. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    rollTables: typeof words;
  }
}

registerKit({ words });
