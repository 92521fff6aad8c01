import type { soundsEn } from "./sounds.en";

export const soundsFr: typeof soundsEn = {};

export const soundsRefusalsFr = {};
