export const soundsEn = {};
