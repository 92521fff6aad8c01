/** Adds the sentences of the pages and the bars to the catalogue. */

import { addWords } from "../i18n/catalogue";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";

const words = { en, fr, refusalsFr };
declare module "../i18n/catalogue" {
  interface Catalogue {
    app: typeof words;
  }
}

addWords(words);
