/** Teams: who is on which side, and who plays for whom. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    teams: typeof words;
  }
}

registerKit({ words });
