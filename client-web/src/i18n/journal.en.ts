export const journalEn = { "tab.journal": "Journal" };
