/** Replaying the past: seeking, stepping and playing through a chapter. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    replay: typeof words;
  }
}

registerKit({ words });
