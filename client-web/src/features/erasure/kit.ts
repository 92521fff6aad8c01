/** Erasing a message, a picture, a sound or a name from the history for good. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    erasure: typeof words;
  }
}

registerKit({ words });
