/** Recaps: a chapter downloaded as a document. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    recaps: typeof words;
  }
}

registerKit({ words });
