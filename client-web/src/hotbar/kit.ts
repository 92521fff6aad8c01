import type { Kit } from "../kits";

export const hotbarKit: Kit = {};
