import type { Kit } from "../kits";

export const sightKit: Kit = {};
