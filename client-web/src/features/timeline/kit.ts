/** The timeline: the controls of a replay, with its chapters, bookmarks and withheld stretches. */

import { registerKit } from "../../state/registry";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

import "./style.css";

const words = { en, fr, refusalsFr };
declare module "../../i18n/catalogue" {
  interface Catalogue {
    timeline: typeof words;
  }
}

registerKit({ words });
