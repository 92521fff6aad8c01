/** Adds the sentences of the pages, the bars and every feature to the catalogue. */

import { addWords } from "../i18n/catalogue";
import { en } from "./en";
import { fr, refusalsFr } from "./fr";
import * as kits from "./kits";

const parts = { app: { en, fr, refusalsFr }, ...kits };
type Parts = typeof parts;

declare module "../i18n/catalogue" {
  interface Catalogue extends Parts {}
}

for (const words of Object.values(parts)) addWords(words);
