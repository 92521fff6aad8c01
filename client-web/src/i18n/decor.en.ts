export const decorEn = {};
