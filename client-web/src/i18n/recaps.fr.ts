import type { recapsEn } from "./recaps.en";

export const recapsFr: typeof recapsEn = {};
