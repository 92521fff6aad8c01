/** Forks: a new world made of this one as it was at some point. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

import "./style.css";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    forks: typeof words;
  }
}

registerKit({ words });
