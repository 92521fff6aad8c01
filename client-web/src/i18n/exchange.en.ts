export const exchangeEn = {};
