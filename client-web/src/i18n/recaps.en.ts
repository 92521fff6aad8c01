export const recapsEn = {};
