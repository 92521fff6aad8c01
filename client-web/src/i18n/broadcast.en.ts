export const broadcastEn = {};
