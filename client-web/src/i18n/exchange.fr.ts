import type { exchangeEn } from "./exchange.en";

export const exchangeFr: typeof exchangeEn = {};

export const exchangeRefusalsFr = {
  file_unrecognised: "Ce n’est ni une image (PNG, JPEG, WebP, GIF) ni une carte Universal VTT.",
  file_foundry: "C’est une scène Foundry, que cette version ne sait pas importer.",
};
