import type { measuresEn } from "./measures.en";

export const measuresFr: typeof measuresEn = {};

export const measuresRefusalsFr = {};
