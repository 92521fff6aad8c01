import type { Kit } from "../kits";

export const exchangeKit: Kit = {};
