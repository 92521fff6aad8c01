import type { Kit } from "../kits";

export const libraryKit: Kit = {};
