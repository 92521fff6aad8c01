import type { hotbarEn } from "./hotbar.en";

export const hotbarFr: typeof hotbarEn = {};

export const hotbarRefusalsFr = {};
