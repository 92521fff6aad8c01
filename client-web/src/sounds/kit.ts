import type { Kit } from "../kits";

export const soundsKit: Kit = {};
