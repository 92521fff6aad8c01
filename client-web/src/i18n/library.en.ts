export const libraryEn = {};
