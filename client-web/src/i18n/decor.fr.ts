import type { decorEn } from "./decor.en";

export const decorFr: typeof decorEn = {};

export const decorRefusalsFr = {};
