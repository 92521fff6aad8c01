/** The broadcast page: a spectator's view with no controls, for a stream. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    broadcast: typeof words;
  }
}

registerKit({ words });
