import type { journalEn } from "./journal.en";

export const journalFr: typeof journalEn = { "tab.journal": "Journal" };

export const journalRefusalsFr = {};
