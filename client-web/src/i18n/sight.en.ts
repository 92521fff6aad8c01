export const sightEn = {};
