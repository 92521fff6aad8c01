import type { Kit } from "../kits";

export const decorKit: Kit = {};
