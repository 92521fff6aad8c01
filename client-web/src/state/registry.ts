/** The features' kits, through which the lower layers reach features without importing them. */

import type { Kit } from "./kit";

const registered: Kit[] = [];

/** The registered kits, in the order of `app/kits.ts`. */
export const kits: readonly Kit[] = registered;

export function registerKit(kit: Kit): void {
  registered.push(kit);
}
