export const measuresEn = {};
