/** Map files: importing a scene from one, and exporting a scene as Universal VTT. */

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
