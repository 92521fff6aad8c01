import type { broadcastEn } from "./broadcast.en";

export const broadcastFr: typeof broadcastEn = {};
