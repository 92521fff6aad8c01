import type { libraryEn } from "./library.en";

export const libraryFr: typeof libraryEn = {};

export const libraryRefusalsFr = {};
