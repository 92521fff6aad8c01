import type { historyEn } from "./history.en";

export const historyFr: typeof historyEn = {};
