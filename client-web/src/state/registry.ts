/** The features' kits, through which the lower layers reach features without importing them. */

import { addWords } from "../i18n/catalogue";
import type { Kit } from "./kit";

const registered: Kit[] = [];

/** The registered kits, in the order of `app/kits.ts`. */
export const kits: readonly Kit[] = registered;

export function registerKit(kit: Kit): void {
  registered.push(kit);
  if (kit.words) addWords(kit.words);
}
