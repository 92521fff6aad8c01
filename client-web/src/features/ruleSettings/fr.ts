/** The French sentences for the rule system's settings. */
import type { en } from "./en";

export const fr: typeof en = {
  "rules.title": "Règles : {name}",
  "rules.settings": "Réglages",
  "rules.tables": "Tables",
  "rules.unofficial":
    "Ces règles ne sont pas officielles. Un arbitrage est notre lecture d’un point obscur ; une règle maison comble un manque.",
};
