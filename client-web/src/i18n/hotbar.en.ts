export const hotbarEn = {};
