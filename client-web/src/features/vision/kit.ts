/** Vision: what the server says is seen of a scene, and the settings that decide it. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr } from "./fr";

const words = { en, fr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    vision: typeof words;
  }
}

registerKit({ words });
