import type { Kit } from "../kits";

export const journalKit: Kit = {};
