/** Registers the map files feature, which imports scenes and exports them as Universal VTT. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    mapFiles: typeof words;
  }
}

registerKit({ words });
