/** Registers the feature that receives files dropped on the table. */

import { registerKit } from "../../state/registry";
import { DropZone } from "./DropZone";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    fileDrops: typeof words;
  }
}

registerKit({ words, Popup: DropZone });
