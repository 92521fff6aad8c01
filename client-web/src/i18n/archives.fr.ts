import type { archivesEn } from "./archives.en";

export const archivesFr: typeof archivesEn = {};
