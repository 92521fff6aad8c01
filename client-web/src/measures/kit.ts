import type { Kit } from "../kits";

export const measuresKit: Kit = {};
