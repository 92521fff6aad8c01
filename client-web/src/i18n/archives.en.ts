export const archivesEn = {};
